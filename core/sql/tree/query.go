package tree

import (
	"strings"
)

// Query is a whole query: a statement, a subquery or a common table. Its span leaves out parentheses around it.
type Query struct {
	At
	With           *With
	Body           Body
	OrderBy        []*Order
	OrdersSiblings bool // ORDER SIBLINGS BY
	Limit          *Limit
	Lock           *Lock
	Format         *ResultFormat
	Extras         []*Extra // OPTION (...), INTO OUTFILE
}

// Lock is FOR UPDATE or FOR SHARE.
type Lock struct {
	At
	ForUpdate bool
}

// ResultFormat is T-SQL's FOR JSON or FOR XML PATH, which makes one text of a query's rows.
type ResultFormat struct {
	At
	Language    string // "JSON" or "XML"
	IsAuto      bool
	Row         string // the element around each row of XML; may be empty
	Root        *string
	KeepsNulls  bool // INCLUDE_NULL_VALUES
	IsUnwrapped bool // WITHOUT_ARRAY_WRAPPER
	IsTyped     bool // TYPE
	// IsReadAsText is set when .value('.', type) follows, which takes the tags and the escapes out again.
	IsReadAsText bool
}

// With is a WITH clause.
type With struct {
	At
	Recursive bool
	Tables    []*CommonTable
}

// CommonTable is one named query of a WITH clause.
type CommonTable struct {
	At
	Name    *Ident
	Columns []*Ident
	Body    Statement // a *Query, or on PostgreSQL a statement that writes
	Extras  []*Extra
}

// Compound is bodies joined by set operators, applied from left to right.
// Where INTERSECT binds tighter, its arms are a Compound of their own.
type Compound struct {
	At
	First Body
	Rest  []*SetArm
}

// SetArm is a set operator with its right side.
type SetArm struct {
	At
	Op     string // "UNION", "INTERSECT" or "EXCEPT" (also for MINUS)
	All    bool
	Body   Body
	Extras []*Extra // BY NAME, CORRESPONDING
}

// Values is a VALUES list.
type Values struct {
	At
	Rows []*Row
}

// Select is one SELECT block.
type Select struct {
	At
	Distinct   bool
	DistinctOn []Expr
	Top        *Limit
	AsStruct   bool
	Items      []*Item
	From       []Source
	Where      Expr
	Hierarchy  *Hierarchy
	GroupBy    []Expr
	GroupByAll bool
	Having     Expr
	Windows    []*Window
	Qualify    Expr
	Extras     []*Extra // INTO, hints
}

// Item is an entry of a select list, RETURNING or OUTPUT. T-SQL's alias = value is given the same way.
type Item struct {
	At
	Value Expr
	Alias *Ident
}

// IsNameless reports an item to which T-SQL certainly gives no name.
func (n *Item) IsNameless() bool {
	switch x := Unparen(n.Value).(type) {
	case *Literal, *Param, *Call, *Binary, *Cast, *Case, *Subquery:
		return n.Alias == nil
	case *Variable:
		return n.Alias == nil && strings.HasPrefix(x.Name, "@")
	}
	return false
}

// Order is a sort key.
type Order struct {
	At
	Value Expr
	Desc  bool
	Nulls string // "FIRST" or "LAST"
}

// Limit is any form of row limit.
type Limit struct {
	At
	Form     string // "LIMIT", "TOP", "FETCH", or "OFFSET" when it stands alone
	Count    Expr   // nil for no limit
	Offset   Expr
	Percent  bool
	WithTies bool
}

// Alias names a source and perhaps its columns.
type Alias struct {
	At
	Name    *Ident
	Columns []*Ident
}

// Table is a table or view, by name. T-SQL's #temp and @variable keep their prefix.
type Table struct {
	At
	Name    *Name
	Alias   *Alias
	Only    bool     // ONLY, which leaves out the tables that inherit from it
	Hints   []*Ident // the words of T-SQL's WITH (...)
	Indexes []*Ident // that a hint names
	Extras  []*Extra // other hints, time travel, sampling, partitions
}

// Derived is a query in FROM.
type Derived struct {
	At
	Lateral bool
	Query   *Query
	Alias   *Alias
	Extras  []*Extra
}

// TableFunction is a call in FROM: UNNEST(x), LATERAL FLATTEN(input => x), TABLE(f(x)), OPENJSON(x) WITH (...).
type TableFunction struct {
	At
	Lateral     bool
	Call        *Call
	Alias       *Alias
	Ordinality  bool         // WITH ORDINALITY
	WithOffset  bool         // BigQuery's WITH OFFSET
	OffsetAlias *Ident       // may be nil
	Columns     []*ColumnDef // typed result columns; the JSON path of one is its Default
	Extras      []*Extra
}

// Joined is a source followed by joins, applied from left to right. In parentheses it may have an alias.
type Joined struct {
	At
	First Source
	Joins []*Join
	Alias *Alias
}

// Join is one step of a Joined.
type Join struct {
	At
	Kind    string // "INNER", "LEFT", "RIGHT", "FULL", "CROSS", "SEMI", "ANTI", "CROSS APPLY" or "OUTER APPLY"
	Natural bool
	Right   Source
	On      Expr
	Using   []*Ident
	Extras  []*Extra // ASOF, join hints
}

func (*Query) statement() {}

func (*Query) body()    {}
func (*Select) body()   {}
func (*Values) body()   {}
func (*Compound) body() {}
func (*Extra) body()    {}

func (*Table) source()         {}
func (*Derived) source()       {}
func (*TableFunction) source() {}
func (*Joined) source()        {}
func (*Extra) source()         {}

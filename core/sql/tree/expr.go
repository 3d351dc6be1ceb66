package tree

// LiteralKind tells what a Literal holds.
type LiteralKind uint8

// The kinds of literal.
const (
	Null   LiteralKind = iota
	Bool               // Value is "TRUE" or "FALSE"
	Number             // Value is the digits as written; a sign is a Unary
	String             // Value is the text as the database reads it
	Bytes              // X'41', 0x41, BigQuery's b'A'; Value is the bytes
	Bits               // B'101'; Value is the digits
)

// Literal is a constant.
type Literal struct {
	At
	Kind     LiteralKind
	Value    string
	National bool   // N'...'
	Charset  string // MySQL's _utf8mb4'...', without the underscore
}

// TypedLiteral is DATE '2026-01-31' and its like.
type TypedLiteral struct {
	At
	Type  *Type
	Value *Literal
}

// Interval is INTERVAL '1 day', INTERVAL 1 DAY, INTERVAL '1-2' YEAR TO MONTH, or Db2's 1 DAY.
type Interval struct {
	At
	Value  Expr
	Unit   string // singular; empty when the unit is inside the text
	ToUnit string
}

// Column is a reference to a column, or to something that looks like one: ROWNUM, seq.NEXTVAL, a struct's field.
type Column struct {
	At
	Name *Name
}

// Star is * or t.*, in a select list or as in COUNT(*).
type Star struct {
	At
	Table   *Name   // may be nil
	Except  []*Name // EXCEPT (...) or EXCLUDE
	Replace []*Item
	Extras  []*Extra // RENAME, ILIKE
}

// Param is a placeholder for a bound value: ?, $1 or :name.
type Param struct {
	At
	Text  string
	Index int // from 0: the number of ? before it in the statement, or n-1 for $n; -1 when named
}

// Variable is @name, @@name or $name.
type Variable struct {
	At
	Name string // with its prefix
}

// Keyword is a bare word in the place of a value that names no column: DEFAULT, the day in DATEADD(day, 1, d),
// the YEAR in EXTRACT(YEAR FROM d), the BOTH in TRIM(BOTH 'x' FROM s).
type Keyword struct {
	At
	Word string
}

// Paren is an expression in parentheses.
type Paren struct {
	At
	X Expr
}

// Row is (a, b), ROW(a, b), or one row of VALUES.
type Row struct {
	At
	Items []Expr
}

// Unary is "-", "+", "~", "NOT", "!" or "BINARY" before a value.
type Unary struct {
	At
	Op string
	X  Expr
}

// Binary is an operator between two values. Op is the symbol, with != and ^= given as "<>", or one of "DIV", "MOD",
// "XOR", "IS DISTINCT FROM", "IS NOT DISTINCT FROM", "AT TIME ZONE", "OVERLAPS", "MEMBER OF".
// Where || and && are logical operators (MySQL), they make a Logical.
type Binary struct {
	At
	Op          string
	OpAt        At
	Left, Right Expr
}

// Logical is two or more terms joined by "AND" or by "OR".
type Logical struct {
	At
	Op    string
	Terms []Expr
}

// Is is X IS [NOT] What, where What is "NULL", "TRUE", "FALSE", "UNKNOWN" or "JSON".
type Is struct {
	At
	X    Expr
	Not  bool
	What string
}

// Between is X [NOT] BETWEEN Low AND High.
type Between struct {
	At
	X, Low, High Expr
	Not          bool
}

// In is X [NOT] IN a list, a query, or BigQuery's UNNEST(Array).
type In struct {
	At
	X     Expr
	Not   bool
	List  []Expr
	Query *Query
	Array Expr
}

// Like is a pattern match. Op is "LIKE", "ILIKE", "RLIKE", "REGEXP", "SIMILAR TO", "GLOB" or "MATCH".
type Like struct {
	At
	Op                 string
	Not                bool
	X, Pattern, Escape Expr
}

// Quantified is the right side of = ANY (...) or LIKE ALL (...). X is a *Subquery, a *Row for a list, or an array.
type Quantified struct {
	At
	Quantifier string // "ANY" (also for SOME) or "ALL"
	X          Expr
}

// Exists is EXISTS (query).
type Exists struct {
	At
	Query *Query
}

// Subquery is a query used as a value.
type Subquery struct {
	At
	Query *Query
}

// Case is CASE [Operand] WHEN ... END.
type Case struct {
	At
	Operand Expr
	Whens   []*When
	Else    Expr
}

// When is one arm of a Case.
type When struct {
	At
	Cond, Result Expr
}

// Cast converts a value. Form is "CAST", "::", "TRY_CAST", "SAFE_CAST", "CONVERT", "TRY_CONVERT", "PARSE",
// "TRY_PARSE" or "VALIDATE_CONVERSION".
type Cast struct {
	At
	Form    string
	X       Expr
	Type    *Type
	Format  Expr // the style of CONVERT, FORMAT '...', Oracle's format, or the culture of PARSE
	OnError Expr // Oracle's DEFAULT x ON CONVERSION ERROR
	Extras  []*Extra
}

// Collate is X COLLATE name.
type Collate struct {
	At
	X         Expr
	Collation string
}

// Call is a function call.
type Call struct {
	At
	Name        *Name
	Bare        bool // written without parentheses: CURRENT_DATE, SYSDATE; Db2's CURRENT DATE is named CURRENT_DATE
	Distinct    bool
	Args        []*Arg
	OrderBy     []*Order // inside the parentheses
	Separator   Expr     // of GROUP_CONCAT
	WithinGroup []*Order
	Filter      Expr
	Nulls       string // "IGNORE" or "RESPECT"
	Keep        *Keep
	Over        *Window
	Columns     []*ColumnDef // of JSON_TABLE
	Extras      []*Extra
}

// Keep is Oracle's KEEP (DENSE_RANK FIRST ORDER BY ...).
type Keep struct {
	At
	End     string // "FIRST" or "LAST"
	OrderBy []*Order
}

// Arg is an argument of a call.
type Arg struct {
	At
	Name *Ident // of name => value
	// Keyword stands before the value in place of a comma: "FROM", "FOR", "IN", "PLACING", "USING", "VALUE".
	// SUBSTRING(s FROM 2) is s, FROM 2. TRIM(BOTH FROM s) is Keyword{BOTH}, FROM s. TRIM(BOTH 'x' FROM s) has three.
	Keyword  string
	Variadic bool // the value is an array of the remaining arguments
	Value    Expr
}

// Window is what follows OVER, or an entry of the WINDOW clause.
type Window struct {
	At
	Name        *Ident // that the WINDOW clause defines
	Base        *Ident // the named window that it uses or extends
	PartitionBy []Expr
	OrderBy     []*Order
	Frame       *Frame
}

// Frame is a window's ROWS, RANGE or GROUPS clause.
type Frame struct {
	At
	Unit       string
	Start, End *Bound // End is nil without BETWEEN
	Exclude    string // "CURRENT ROW", "GROUP", "TIES", "NO OTHERS"
}

// IsMeasuredRange reports a RANGE with an offset.
func (n *Frame) IsMeasuredRange() bool {
	return n.Unit == "RANGE" && (n.Start.Offset != nil || n.End != nil && n.End.Offset != nil)
}

// Bound is one end of a Frame.
type Bound struct {
	At
	Kind   string // "UNBOUNDED PRECEDING", "PRECEDING", "CURRENT ROW", "FOLLOWING", "UNBOUNDED FOLLOWING"
	Offset Expr
}

// Array is ARRAY[1, 2], [1, 2], ARRAY<T>[1, 2] or ARRAY(query).
type Array struct {
	At
	Type  *Type
	Items []Expr
	Query *Query
}

// Struct is STRUCT(1 AS a) or STRUCT<a INT64>(1).
type Struct struct {
	At
	Type   *Type
	Fields []*Item
}

// Object is Snowflake's {'key': value}.
type Object struct {
	At
	Keys, Values []Expr
}

// Index is X[Index]. BigQuery's OFFSET(n) and ORDINAL(n) are calls in Index.
type Index struct {
	At
	X, Index Expr
}

// Slice is X[From:To].
type Slice struct {
	At
	X, From, To Expr
}

// NextValue is NEXT VALUE FOR a sequence.
type NextValue struct {
	At
	Sequence *Name
}

// Member is a field of a value: (x).field, x[0].field, or with Colon the variant path x:field.
// x:a.b is Member{Member{x, a, Colon}, b}.
type Member struct {
	At
	X     Expr
	Field *Ident
	Colon bool
}

func (*Literal) expr()      {}
func (*TypedLiteral) expr() {}
func (*Interval) expr()     {}
func (*Column) expr()       {}
func (*Star) expr()         {}
func (*Param) expr()        {}
func (*Variable) expr()     {}
func (*Keyword) expr()      {}
func (*Paren) expr()        {}
func (*Row) expr()          {}
func (*Unary) expr()        {}
func (*Binary) expr()       {}
func (*Logical) expr()      {}
func (*Is) expr()           {}
func (*Between) expr()      {}
func (*In) expr()           {}
func (*Like) expr()         {}
func (*Quantified) expr()   {}
func (*Exists) expr()       {}
func (*Subquery) expr()     {}
func (*Case) expr()         {}
func (*Cast) expr()         {}
func (*Collate) expr()      {}
func (*Call) expr()         {}
func (*Array) expr()        {}
func (*Struct) expr()       {}
func (*Object) expr()       {}
func (*Index) expr()        {}
func (*Slice) expr()        {}
func (*NextValue) expr()    {}
func (*Member) expr()       {}
func (*Extra) expr()        {}

// OuterMark is Oracle's column(+).
type OuterMark struct {
	At
	X Expr
}

func (*OuterMark) expr() {}

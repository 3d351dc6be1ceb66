package plan

import (
	"sqlrehearse/core/fault"
	"sqlrehearse/core/text"
)

// Statement is the plan of a statement, or of a value that is computed by itself.
type Statement struct {
	// Problem is the first reason why the target refuses it, or why we cannot tell what it does.
	// If it is set, the other fields mean nothing.
	Problem *fault.Fault
	Body    Body
	// Upfront are computed before any row is read, so that their errors do not wait for one.
	Upfront []*Expr
	// Doubtful are values that the target may compute although no row needs them: constants in branches, and calls that
	// its planner may fold. The latter are tried with NULL for each column.
	Doubtful []*Expr
}

// Body is what a statement does.
type Body interface{ body() }

// Compute is one value. Row holds the columns that it reads, if it belongs to a table.
type Compute struct {
	Row   []*Column
	Value *Expr
}

// Assignments gives values to some of a table's columns, by their positions. The values have the columns' types.
type Assignments struct {
	Columns []int
	Values  []*Expr
}

// Insert adds rows: either Rows, or those of Source, whose items go to Columns.
type Insert struct {
	Table      *Table
	Rows       []Assignments
	Source     *Query
	Columns    []int
	Overwrite  bool // the table is emptied first
	OnConflict *OnConflict
	Returning  *Returning
	// Doubts says, for the columns to which a dump gives values that cannot be computed, why that is.
	Doubts map[int]string
}

// OnConflict is what an insert does with a row whose key is taken.
type OnConflict struct {
	Keys   []int // among the table's, in the order in which they are tried
	Action ConflictAction
	// IgnoresErrors is set when other errors turn into warnings too.
	IgnoresErrors bool
	// Set and Where, of DoUpdate, read the row that is there as Existing, and the new one as Proposed.
	Existing, Proposed []*Column
	Set                Assignments
	Where              *Expr
}

// ConflictAction is what becomes of a row whose key is taken.
type ConflictAction string

// The actions.
const (
	DoNothing ConflictAction = "do nothing"
	DoUpdate  ConflictAction = "do update"
	Replace   ConflictAction = "replace"
)

// InsertAll adds to several tables for each row of a query, which its targets read as Row.
type InsertAll struct {
	Source  *Query
	Row     []*Column
	First   bool // only the first condition that holds counts
	Targets []Target
}

// Target is one INTO of an InsertAll. Those under one WHEN share its condition.
type Target struct {
	When  *Expr // may be nil
	Else  bool
	Table *Table
	Row   Assignments
}

// Update changes rows. Source gives each one's ID, the values of Columns, and those of Returning's Others.
type Update struct {
	Table     *Table
	Source    *Query
	Columns   []int
	Returning *Returning
}

// Delete removes rows. Source gives each one's ID, and the values of Returning's Others.
type Delete struct {
	Table     *Table
	Source    *Query
	Returning *Returning
}

// Merge writes the rows that its Sources give. Each has the ID of the table's row or NULL, then NULL if no branch
// takes it, or else a list of the branch's position and its values, and then the values of Returning's Others.
type Merge struct {
	Table     *Table
	Sources   []*Query
	Branches  []Branch
	Returning *Returning
}

// Branch is a WHEN of a MERGE.
type Branch struct {
	Span   text.Span
	Action string // "UPDATE", "INSERT", "DELETE" or "NOTHING"
	Set    Assignments
	// MayDelete is set when a condition follows its values, under which the changed row is deleted.
	MayDelete bool
}

// Truncate empties tables.
type Truncate struct{ Tables []*Table }

// Returning gives a row for each that is written. Its items read it as it was, as it is, or as the last that it was.
type Returning struct {
	Old, New, Last []*Column
	Others         []*Column // of the statement's other tables
	Action         *Column   // "INSERT", "UPDATE" or "DELETE"
	Names          []string
	Items          []*Expr
}

// Together is a statement whose WITH clause writes. All its parts read the tables as they were before any of them.
type Together struct {
	First []*CommonTable // those whose rows are read
	Main  Body
	Last  []*CommonTable
}

func (*Together) body()  {}
func (*Query) body()     {}
func (*Compute) body()   {}
func (*Insert) body()    {}
func (*InsertAll) body() {}
func (*Update) body()    {}
func (*Delete) body()    {}
func (*Merge) body()     {}
func (*Truncate) body()  {}

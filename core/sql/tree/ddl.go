package tree

// CreateTable is CREATE TABLE.
type CreateTable struct {
	At
	Name        *Name
	OrReplace   bool
	Temporary   bool
	IfNotExists bool
	NeverUndoes bool // its engine has no transactions, as MyISAM
	Columns     []*ColumnDef
	Constraints []*Constraint // those of the table and those written on a column, in order
	Indexes     []*Constraint // MySQL's that are not unique
	Like        *Name
	Including   []string // what LIKE is to copy: "ALL", "DEFAULTS"
	As          *Query
	Inherits    []*Name
	PartitionBy *Partitioning
	PartitionOf *Partition // its Table is the parent
	Collation   string     // the table's default
	Charset     string     // the table's default
	Extras      []*Extra   // "table options", "index"
}

// Partitioning is PARTITION BY RANGE or LIST, where a row that fits no partition is refused.
type Partitioning struct {
	At
	Keys []Expr
	// Partitions are those that the clause lists. PostgreSQL's are tables of their own.
	Partitions []*Partition
}

// Partition gives the values that a partition holds. With none, it holds whatever the others leave.
type Partition struct {
	At
	Table    *Name
	From, To []Expr // of a range; a nil item is MINVALUE or MAXVALUE
	In       []Expr
	Hashed   bool
}

// ColumnDef defines a column. Its keys and checks are among the table's constraints.
type ColumnDef struct {
	At
	Name         *Ident
	Type         *Type // nil on SQLite and for some computed columns
	NotNull      bool
	Nullable     bool // NULL is written
	Hidden       bool // INVISIBLE or HIDDEN
	First        bool // MySQL's place for a column that is added or changed
	After        *Ident
	Stamped      bool // GENERATED ALWAYS AS ROW START, and its like
	Default      Expr
	DefaultsNull bool // Oracle's ON NULL
	OnUpdate     Expr // MySQL's ON UPDATE CURRENT_TIMESTAMP
	Generated    Expr // a computed column
	Identity     *Identity
	Collation    string
	// Of a table function's column:
	AsJSON   bool
	NestedIn []NestedPath // the NESTED PATHs around it, the innermost first

	Extras []*Extra // "column option"
}

// Identity is AUTO_INCREMENT, IDENTITY(1, 1) or GENERATED ... AS IDENTITY.
type Identity struct {
	At
	Numbering
	Always    bool // GENERATED ALWAYS
	AfterRows bool // Oracle's START WITH LIMIT VALUE
}

// Numbering is the numbers that an identity column or a sequence gives.
type Numbering struct {
	Start, Step     int64
	Least, Greatest *int64 // nil unless given
}

// StartAtBound sets the first number where none is given.
func (n *Numbering) StartAtBound() {
	switch {
	case n.Step > 0 && n.Least != nil:
		n.Start = *n.Least
	case n.Step < 0 && n.Greatest != nil:
		n.Start = *n.Greatest
	case n.Step < 0:
		n.Start = -1
	}
}

// Holds reports whether a number lies within the bounds.
func (n *Numbering) Holds(number int64) bool {
	return (n.Least == nil || number >= *n.Least) && (n.Greatest == nil || number <= *n.Greatest)
}

// ConstraintKind tells what a Constraint demands.
type ConstraintKind uint8

// The kinds of constraint.
const (
	PrimaryKey ConstraintKind = iota
	Unique
	ForeignKey
	Check
	PlainIndex // which demands nothing
)

// Constraint is a key or a check.
type Constraint struct {
	At
	Kind          ConstraintKind
	Name          *Ident
	Columns       []*Ident
	Check         Expr
	InColumn      *Ident // the column in whose definition a check stands
	References    *Name
	RefColumns    []*Ident
	OnDelete      string // "CASCADE", "SET NULL", "SET DEFAULT", "RESTRICT", "NO ACTION"
	OnUpdate      string
	Deferrable    bool
	Deferred      bool // INITIALLY DEFERRED
	NoInherit     bool
	SparesOldRows bool     // NOT VALID, NOVALIDATE
	NotEnforced   bool     // NOT ENFORCED, DISABLE; INVISIBLE, of a plain index
	NullsClash    bool     // NULLS NOT DISTINCT
	Expressions   []Expr   // the parts of a key that are no plain columns
	Extras        []*Extra // "ON CONFLICT", "constraint option"
}

// AlterTable is ALTER TABLE, with its actions sorted by kind.
type AlterTable struct {
	At
	Name        *Name
	IfExists    bool
	Add         []*ColumnDef
	Constraints []*Constraint
	Indexes     []*Constraint // MySQL's that are not unique
	Changes     []*ColumnChange
	Actions     []*TableAction
	PartitionBy *Partitioning
	Extras      []*Extra // other actions, named by their first word: "OWNER", "DROP", "RENAME"
}

// TableAction is an action of ALTER TABLE that neither adds nor redefines a column or a constraint.
type TableAction struct {
	At
	Kind      ActionKind
	Name      *Ident // of the constraint, trigger or column; nil for ALL
	NewName   *Ident // of RenameTable and RenameColumn
	IfExists  bool
	Partition *Partition // of AttachPartition
	Number    int64      // of RestartIdentity
}

// ActionKind tells what a TableAction does.
type ActionKind uint8

// The kinds of action.
const (
	DropConstraint ActionKind = iota
	EnableConstraint
	DisableConstraint
	EnableTrigger
	DisableTrigger
	DropIndex
	DropPrimaryKey
	DropColumn
	RenameColumn
	RenameTable
	AttachPartition
	RestartIdentity
)

// ColumnChange alters one column. Only what it changes is set.
type ColumnChange struct {
	At
	Column      *Ident
	Redefine    *ColumnDef // MODIFY, CHANGE, and T-SQL's ALTER COLUMN
	Type        *Type
	Default     Expr // SET DEFAULT, ADD DEFAULT ... FOR
	DropDefault bool
	SetNotNull  bool
	DropNotNull bool
	Identity    *Identity
}

// CreateIndex is CREATE INDEX.
type CreateIndex struct {
	At
	Name       *Name // may be nil
	Unique     bool
	Table      *Name
	Keys       []*Order
	Where      Expr
	NullsClash bool // NULLS NOT DISTINCT
	Extras     []*Extra
}

// CreateView is CREATE VIEW.
type CreateView struct {
	At
	Name         *Name
	OrReplace    bool
	Materialized bool
	Columns      []*Ident
	Query        *Query
	Extras       []*Extra
}

// NestedPath is a NESTED PATH of JSON_TABLE.
type NestedPath struct {
	Path  string
	Start int // in the text, which tells it from a sibling with the same path
}

// CreateEnum is CREATE TYPE ... AS ENUM.
type CreateEnum struct {
	At
	Name   *Name
	Values []string
}

// CreateDomain is CREATE DOMAIN, or T-SQL's CREATE TYPE ... FROM: a type with a default and constraints of its own.
type CreateDomain struct {
	At
	Table  *CreateTable // for T-SQL's CREATE TYPE ... AS TABLE
	Name   *Name
	Column *ColumnDef    // what a column of this type starts from
	Checks []*Constraint // they call the column VALUE
}

// Use is a statement of a dump that says where bare names lie: USE, SET search_path, Snowflake's CREATE SCHEMA.
type Use struct {
	At
	Database *Ident   // nil if it stays
	Schemas  []*Ident // in the order in which they are searched
}

// CreateSequence is CREATE SEQUENCE.
type CreateSequence struct {
	At
	Name *Name
	Numbering
}

// DropTable is DROP TABLE or DROP VIEW.
type DropTable struct {
	At
	Names    []*Name
	View     bool
	IfExists bool
	Extras   []*Extra
}

// Truncate is TRUNCATE.
type Truncate struct {
	At
	Names  []*Name
	Extras []*Extra
}

// CopyRows is COPY ... FROM stdin with the data that pg_dump writes after it. Each item is a String or Null literal.
type CopyRows struct {
	At
	Table   *Name
	Columns []*Ident
	Rows    []*Row
}

func (*CreateTable) statement()    {}
func (*AlterTable) statement()     {}
func (*CreateIndex) statement()    {}
func (*CreateView) statement()     {}
func (*CreateEnum) statement()     {}
func (*CreateDomain) statement()   {}
func (*Use) statement()            {}
func (*CreateSequence) statement() {}
func (*DropTable) statement()      {}
func (*Truncate) statement()       {}
func (*CopyRows) statement()       {}

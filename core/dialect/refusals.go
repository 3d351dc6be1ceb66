package dialect

import "maps"

// Refusals are the well-formed statements that a database refuses, although others take them.
// Each is from the vendor's manual, or from reports of the error.
type Refusals struct {
	FinalSemicolon bool // its drivers pass that on to the server
	// Forms has the database's error for each form that it refuses, with {name} for what that is about.
	// The text is empty where only the refusal is known.
	Forms map[Form]string
	// NeedOrder lists the window functions that UnorderedWindow is about.
	NeedOrder string
	// Frameless lists those that take no frame.
	Frameless    string
	Incomparable []Incomparable
}

// Incomparable is types that cannot be used where values are compared.
type Incomparable struct {
	Types string // their names, with spaces between them
	Uses  Comparison
	Error string // with {name} for the type
}

// Comparison is a set of the places that compare values.
type Comparison uint8

// The places that compare values.
const (
	InDistinct Comparison = 1 << iota
	InSetOperation
	InGrouping
	InPartition
	InOrder
	InEquality
)

// Form is a way to put a statement together that some database refuses.
type Form uint8

// The forms.
const (
	LeadingUnderscore     Form = iota // of a bare name
	StarAmongColumns                  // a bare * beside other items
	CastWithoutLength                 // to VARCHAR
	SizedCast                         // to a type with a length or digits
	LikeEscape                        // ESCAPE after LIKE
	QualifiedSharedColumn             // a qualifier before a column of USING
	RepeatedTableName                 // two sources under one name
	TargetNameInFrom                  // a source under the name of the table of an UPDATE
	WhereWithoutFrom
	MixedSetOperators // without parentheses
	SetOperatorAll    // EXCEPT ALL or INTERSECT ALL
	TopWithOffset
	RepeatedSortKey
	ConstantGroupKey
	SubqueryInGroupKey
	SubqueryInAggregate
	LockedPage    // FOR UPDATE with a row limit
	LockedSummary // FOR UPDATE with DISTINCT or GROUP BY
	MisplacedSequence
	SequenceInMerge // NEXT VALUE FOR
	TruthTest       // IS TRUE or IS FALSE
	QualifyWithoutWindow
	OnlyNullResults // of a CASE or an IIF
	CubeOrSets      // CUBE or GROUPING SETS
	ThreePartName   // of a table

	UnorderedWindow
	UnframedWindow // an aggregate over an ordered window without a frame
	DistinctWindow
	ConstantWindowOrder
	NeedlessFrame  // of a function in Frameless
	UnorderedFrame // a frame without ORDER BY
	MeasuredRange  // a RANGE with an offset
	UnorderedRange
	AnyRange

	UnnamedDerivedColumn // in a subquery in FROM or WITH
	OrderInDerived       // ORDER BY without a row limit, in a subquery in FROM or WITH
	OrderInValue         // the same in a subquery that is a value or a test
	InnerWith            // WITH in a subquery
	RowInSubquery        // (a, b) IN (SELECT x, y ...)

	DocumentInValues // something that gives a semi-structured value
	ComputedInValues // of an INSERT: anything but a literal or a variable
	SubqueryInValues
	SubqueryInRows // in VALUES with several rows
	TableInValues  // a subquery that reads a table, in VALUES with one row

	TargetAlias      // of a DELETE or a MERGE
	TargetInSubquery // a subquery reads the table that is written
	OuterJoinedTarget
	UnlockedTarget // NOLOCK on the table that is written
	RowVersionInsert
	RowVersionUpdate

	ChangedMergeKey      // a MERGE that updates a column of its ON condition
	QualifiedMergeInsert // a qualifier before a column of a MERGE's INSERT
	RepeatedWhen         // one action twice for one kind of row of a MERGE
	UnreachableWhen      // a WHEN after one without a condition
	MissingWhen          // a MERGE that lacks MATCHED or NOT MATCHED
	CorrelatedWhen       // a subquery in a WHEN reads the source or the target

	UncapturedQuery   // in a block, without INTO
	DefinitionInBlock // or a TRUNCATE
	SubqueryInProgram // in a block's own condition or assignment
	UnsizedVariable   // of text

	Index
	CheckConstraint
	PostgresColumnType // SERIAL, JSONB, UUID
	SeveralNewColumns  // in one ALTER TABLE
	TableIfNotExists
	AddColumnKeyword // ADD COLUMN, where it is ADD alone
	UnnamedNewColumn // in CREATE TABLE AS
)

const rankingFunctions = "RANK DENSE_RANK PERCENT_RANK CUME_DIST NTILE LAG LEAD"

// plus returns the refusals with one more form.
func (r Refusals) plus(form Form, message string) Refusals {
	r.Forms = maps.Clone(r.Forms)
	r.Forms[form] = message
	return r
}

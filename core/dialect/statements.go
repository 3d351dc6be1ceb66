package dialect

// ScopeRules is how a database resolves the names in a statement.
type ScopeRules struct {
	Aliases AliasReach
	// AliasesHideColumns is set when, after the select list, its alias comes before a table's column.
	AliasesHideColumns bool
	NestedFields       bool // a.b may be the field b of the column a
	RowsAsValues       bool // a table's name alone is its row
	PackagedValues     bool // a.b may be the function or constant b of the package a
	ColumnsInValues    bool // VALUES can name the columns of the table that it fills
	AmbiguousExcluded  bool // in ON CONFLICT DO UPDATE, a bare column could also be that of EXCLUDED
	TargetInFrom       bool // an UPDATE that has its table in FROM too means the same rows
	JoinsBindTighter   bool // a join's condition cannot read the tables before a comma
	QuotedNameAsText   bool // "x" is text when no column has that name
	NoCurrentSchema    bool // a connection has no schema unless it sets one
}

// AliasReach is a set of the places where a select list's aliases can be used. As a whole sort key, one always can.
type AliasReach uint8

// The places of a query.
const (
	InSelectList AliasReach = 1 << iota // in its later items
	InWhere
	InGroupBy
	InHaving
	InSortKeys // inside an expression of ORDER BY or QUALIFY

	Everywhere = InSelectList | InWhere | InGroupBy | InHaving | InSortKeys
)

// QueryRules is a database's treatment of the rows of a query.
type QueryRules struct {
	NullsSortLow bool
	// LooseGrouping is set when a grouped query may show columns that it does not group by.
	LooseGrouping bool
	// GroupsByKey is set when grouping by a primary key lets a query show the table's other columns.
	GroupsByKey bool
	// GroupsByPosition is set when GROUP BY 1 means the first column.
	GroupsByPosition    bool
	RowNumber           string // the pseudo-column that numbers rows as they are read
	OneRowTable         string // the table that has one row and is always there
	FirstIndex          int    // of an array
	EmptyArraysNeedType bool   // ARRAY[] is refused without a cast
	IndexMustExist      bool   // reading past an array's end fails
	Headings            Headings
	// DropsInnerOrder is set when a subquery in FROM loses an ORDER BY that has no row limit.
	DropsInnerOrder bool
	// BareRecursion is set when a common table may read itself without the word RECURSIVE.
	BareRecursion bool
	// MaxRecursion is how often a recursion may add rows by default, or 0 for no limit.
	MaxRecursion int
	// CommonTablesOnce is set when a common table that is read twice is sure to be computed once.
	CommonTablesOnce bool
	// UniqueDerivedColumns is set when a subquery in FROM must not have two columns of one name.
	UniqueDerivedColumns bool
}

// Headings is how a result's column is named when the query gives no name.
type Headings uint8

// The names of the column in SELECT count(*).
const (
	FunctionHeadings Headings = iota // count
	WrittenHeadings                  // count(*)
	UpperHeadings                    // COUNT(*)
	EmptyHeadings
	CountedHeadings // f0_
	PositionHeadings
)

// WriteRules is a database's treatment of rows that are written.
type WriteRules struct {
	IgnoresKeys          bool // primary, unique and foreign keys are declared but not enforced
	NullKeysClash        bool // a unique key takes NULL only once
	PartialNullKeysClash bool // a unique key of several columns counts NULL as a value, unless all are NULL
	ChecksAtEnd          bool // unique keys are checked when the statement ends, not row by row
	ChecksEachRow        bool // foreign keys are checked row by row, not when the statement ends
	SequentialSet        bool // in SET a = 1, b = a, b gets the new a
	CountsUpserts        bool // an upsert that changes a row counts 2, and a replaced row counts twice
	UnifiesValues        bool // the rows of one VALUES list get a common type before they are stored
	FillsShortRows       bool // without a column list, VALUES may leave out the last columns
	KeysNeedNotEnforced  bool // a key is declared NOT ENFORCED
	UntypedColumns       bool // a type is a preference, and its arguments mean nothing
	ThroughViews         bool // a view of one table's rows can be written
	UpsertsRowOnce       bool // ON CONFLICT DO UPDATE fails when two new rows share a key
	IdentityTakesNoValue bool // an INSERT without a column list skips identity and computed columns
	// AmbiguousUpdateFails is set when UPDATE ... FROM refuses two source rows for one target row.
	AmbiguousUpdateFails bool
	// IdentityFollows is set when NULL or 0 asks for the next number, and a given number moves the counter.
	IdentityFollows bool
	// IdentityRefusesValues is set when no identity column takes a value, unless IDENTITY_INSERT is on.
	IdentityRefusesValues bool
	// IgnoresColumnReferences is set when REFERENCES after a column is read, and makes no foreign key.
	IgnoresColumnReferences bool
	DefinitionsCommit       bool // CREATE, ALTER and DROP end a transaction
	TruncateCommits         bool
	TruncateRestarts        bool // the identity counter
	// ErrorsAbort is set when after an error a transaction takes nothing more.
	ErrorsAbort bool
	// ScriptsAreAtomic is set when an error undoes the earlier statements of the same text.
	ScriptsAreAtomic bool
}

package dialect

import "sqlrehearse/core/types"

var _ = define(Dialect{
	Name:  "databricks",
	Title: "Databricks",
	Lexical: Lexical{
		Escapes: &Escapes{
			Letters: "0\x00b\bn\nr\rt\tZ\x1a", Kept: "%_", Octal: Digits{3, 3}, OctalMax: 0o177,
			Unicode: "uU", Pairs: true,
		},
		NoDoubledQuote:    true, // as on Spark 4.0, so the apostrophe of 'O''Neil' is lost
		DoubleQuoted:      true,
		Joining:           AlwaysJoined,
		Client:            Notebook,
		Prefixes:          []string{"R", "X"},
		DigitNames:        true,
		NumberSuffixes:    []string{"L", "S", "Y", "F", "D", "BD"},
		ReturnEndsComment: true,
		NestedComments:    true,
	},
	Names:      Names{Quotes: "`", Bare: Ignored, Quoted: Ignored},
	Grammar:    databricksGrammar,
	Vocabulary: databricksVocabulary,
	Semantics:  databricksSemantics,
})

var databricksGrammar = Grammar{
	has: []Feature{
		InsertOverwrite, InsertByName, BareValues, WithBeforeInsert, WithBeforeUpdate, MergeBySource, MergeAllColumns,
		LoneOffset, Qualify, StarModifier, GroupByAll, WithRollup, Distribution, DistinctSetOperator, Minus, TableQuery,
		AliasColumns, UnnamedDerived, ValuesSource, Lateral, LateralView, JoinWithoutCondition, SemiJoin, Pivot, Sampling,
		TimeTravel, Partition, BacktickName, IntervalText, IntervalNumber, DoubleColonCast, TryCast, NullSafeEqual,
		DoubleEqual, DistinctFrom, ChainedComparison, ILike, RegexpOperator, Lambda, VariantPath, Subscript, StructLiteral,
		NamedArgument, AggregateFilter, ProceduralBlock,
	},
	lacks: []Feature{
		SelectInto,
	},
	mayHave: []Feature{
		InsertAlias, RowAssignment, SetByName, MatchRecognize, WordOperator,
	},
	upsert:      "Write a MERGE statement.",
	rowLimit:    "Put LIMIT n at the end of the query.",
	interval:    "Write INTERVAL 1 DAY.",
	ConcatBinds: WithAddition,
}

var databricksVocabulary = Vocabulary{
	Types: typeTable{
		{"TINYINT,BYTE", integerType(8)}, {"SMALLINT,SHORT", integerType(16)}, {"INT,INTEGER", integerType(32)}, {"BIGINT,LONG", integerType(64)},
		{"DECIMAL,DEC,NUMERIC", decimalType(10, 0)}, {"FLOAT,REAL", floatType(32)}, {"DOUBLE", floatType(64)}, {"BOOLEAN", plainType(types.Boolean)},
		{"STRING", textType(0, varyingText)}, {"VARCHAR", textType(0, varyingText)}, {"CHAR", textType(1, paddedText)}, {"BINARY", binaryType(0, false)},
		{"DATE", plainType(types.Date)}, {"TIMESTAMP,TIMESTAMP_LTZ", timeType(types.TimestampTZ, 6)}, {"TIMESTAMP_NTZ", timeType(types.Timestamp, 6)},
		{"VARIANT", plainType(types.JSON)}, {"STRUCT", plainType(types.Struct)},
	},
	Inferred:      InferredTypes{Text: "STRING", Integer: "BIGINT", Decimal: "DECIMAL(38, 12)", Float: "DOUBLE", Boolean: "BOOLEAN", Timestamp: "TIMESTAMP", JSON: "VARIANT"},
	DefaultSchema: "default", SystemTables: "INFORMATION_SCHEMA SYSTEM SAMPLES DELTA PARQUET CSV JSON", PseudoColumns: "_METADATA _RESCUED_DATA GROUPING__ID",
	Lacks: "ISNULL/2 IIF GROUP_CONCAT SYSDATE DATETRUNC STRPOS REPLICATE GEN_RANDOM_UUID JSON_EXTRACT JSON_VALUE JSON_EXTRACT_PATH_TEXT" + onlyTSQL + onlyMySQL + onlyOracle + onlyBigQuery + onlySQLite,
	Ways: map[Purpose]string{
		JoinRows: "STRING_AGG(x, ',')", AddToDate: "DATEADD(DAY, 1, d)", DateDifference: "DATEDIFF(DAY, earlier, later)", TruncateDate: "DATE_TRUNC('DAY', d)",
		FormatDate: "DATE_FORMAT(d, 'yyyy-MM-dd')", ParseDate: "TO_TIMESTAMP(s)", NewUUID: "UUID()", ReadJSON: "GET_JSON_OBJECT(j, '$.key')",
	},
}

var databricksSemantics = Semantics{
	Family:     Spark,
	Typing:     TextConverts,
	TrueWords:  " t true y yes 1 ",
	FalseWords: " f false n no 0 ",
	Numbers: NumberRules{
		Decimals: AtLeastSix, IntegerDivision: FloatQuotient, IntegerBits: 32, ExponentsAreFloats: true,
		WholeTextOnly: true, TruncatesToInteger: true, FloatStyle: JavaFloat,
	},
	Text:   TextRules{CastIgnoresLength: true, TrimsSurplusSpaces: true, LikeEscape: '\\'},
	Times:  TimeRules{Digits: 6, CutsFractions: true, PrintedDigits: NeededDigits, AddsDays: true, Masks: LetterMasks},
	JSON:   JSONRules{KeyOrder: Alphabetical, Variant: true},
	Scopes: ScopeRules{Aliases: InGroupBy | InHaving | InSortKeys | InSelectList, NestedFields: true},
	Queries: QueryRules{
		MaxRecursion: 98,
		NullsSortLow: true, GroupsByPosition: true, IndexMustExist: true, Headings: WrittenHeadings,
	},
	Writes:  WriteRules{IgnoresKeys: true},
	Refuses: databricksRefusals,
	Errors:  databricksErrors,
}

var databricksErrors = &Errors{
	UnknownTable:    "[TABLE_OR_VIEW_NOT_FOUND] The table or view `{table}` cannot be found.",
	UnknownColumn:   "[UNRESOLVED_COLUMN] A column with name `{column}` cannot be resolved.",
	AmbiguousColumn: "[AMBIGUOUS_REFERENCE] Reference `{column}` is ambiguous.",
	TableExists:     "[TABLE_OR_VIEW_ALREADY_EXISTS] Cannot create table or view `{table}` because it already exists.",
	ValueCount:      "[INSERT_COLUMN_ARITY_MISMATCH] The number of values does not match the number of columns.",
	Ungrouped:       "[MISSING_AGGREGATION] The expression `{column}` is neither grouped nor aggregated.",
	IdentityInsert:  "[DELTA_IDENTITY_COLUMNS_EXPLICIT_INSERT_NOT_SUPPORTED] Providing values for GENERATED ALWAYS AS IDENTITY column {column} is not supported.",
	IdentityUpdate:  "[DELTA_IDENTITY_COLUMNS_UPDATE_NOT_SUPPORTED] UPDATE on IDENTITY column {column} is not supported.",
	AssignedTwice:   "[DELTA_CONFLICT_SET_COLUMN] There is a conflict from these SET columns: {column}.",
	BadNumber:       "[CAST_INVALID_INPUT] The value '{value}' cannot be cast to {type} because it is malformed.",
	BadTime:         "[CAST_INVALID_INPUT] The value '{value}' cannot be cast to {type} because it is malformed.",
	BadBoolean:      "[CAST_INVALID_INPUT] The value '{value}' cannot be cast to {type} because it is malformed.",
	TooLong:         `[DELTA_EXCEED_CHAR_VARCHAR_LIMIT] Value "{value}" exceeds char/varchar type length limitation.`,
	OutOfRange:      "[CAST_OVERFLOW] The value {value} cannot be cast to {type} due to an overflow.",
	DivisionByZero:  "[DIVIDE_BY_ZERO] Division by zero.",
	NullValue:       "[DELTA_NOT_NULL_CONSTRAINT_VIOLATED] NOT NULL constraint violated for column: {column}.",
	CheckFailed:     "[DELTA_VIOLATE_CONSTRAINT_WITH_VALUES] CHECK constraint {name} violated by a row.",
	SubqueryRows:    "[SCALAR_SUBQUERY_TOO_MANY_ROWS] More than one row returned by a subquery used as an expression.",
	MergedTwice:     "[DELTA_MULTIPLE_SOURCE_ROW_MATCHING_TARGET_ROW_IN_MERGE] Multiple source rows matched the same target row.",
}

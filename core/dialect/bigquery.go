package dialect

import "sqlrehearse/core/types"

var _ = define(Dialect{
	Name:  "bigquery",
	Title: "BigQuery",
	Lexical: Lexical{
		Escapes: &Escapes{
			Letters: "a\ab\bf\fn\nr\rt\tv\v\\\\??\"\"''``", Octal: Digits{3, 3}, OctalMax: 0o377, Hex: Digits{2, 2},
			Unicode: "uU", Other: Refused, BadHex: Refused, BadUnicode: Refused,
		},
		NoDoubledQuote:    true,
		DoubleQuoted:      true,
		TripleQuoted:      true,
		Joining:           JoinedWhenApart,
		Prefixes:          []string{"R", "B", "RB", "BR"},
		BytesPrefix:       true,
		RawKeepsQuote:     true,
		NameEscapes:       true,
		Variables:         "@",
		HexNumbers:        HexIsInteger,
		LineComments:      []string{"#"},
		ReturnEndsComment: true,
	},
	Names:      Names{Quotes: "`", Bare: Ignored, Quoted: Ignored, ExactTables: true},
	Grammar:    bigqueryGrammar,
	Vocabulary: bigqueryVocabulary,
	Semantics:  bigquerySemantics,
})

var bigqueryGrammar = Grammar{
	has: []Feature{
		InsertWithoutInto, UpdateFrom, DeleteWithoutFrom, MergeWithoutInto, MergeBySource, MergeAllColumns, Qualify,
		TrailingComma, SelectAs, StarModifier, GroupByAll, DistinctSetOperator, SetByName, UnnamedDerived, Pivot,
		MatchRecognize, Sampling, TimeTravel, DashedName, BacktickName, IntervalNumber, SafeCast, DistinctFrom, InUnnest,
		AtTimeZone, Lambda, Subscript, ArrayKeyword, BracketArray, StructLiteral, NamedArgument, ProceduralBlock,
	},
	lacks: []Feature{
		WriteWithoutWhere, SelectInto, BareSetOperator, NaturalJoin, Percent,
	},
	mayHave: []Feature{
		InsertAlias,
	},
	upsert:   "Write a MERGE statement.",
	rowLimit: "Put LIMIT n at the end of the query.",
	interval: "Write INTERVAL 1 DAY.",
	instead: map[Feature]string{
		Percent: "Write MOD(a, b).",
	},
	ConcatBinds:      WithMultiplication,
	FlatSetOperators: true,
	reserved: `
		ALL AND ANY ARRAY AS ASC ASSERT_ROWS_MODIFIED AT BETWEEN BY CASE CAST COLLATE CONTAINS CREATE CROSS CUBE CURRENT
		DEFAULT DEFINE DESC DISTINCT ELSE END ENUM ESCAPE EXCEPT EXCLUDE EXISTS EXTRACT FALSE FETCH FOLLOWING FOR FROM
		FULL GROUP GROUPING GROUPS HASH HAVING IF IGNORE IN INNER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE LIMIT
		LOOKUP MERGE NATURAL NEW NO NOT NULL NULLS OF ON OR ORDER OUTER OVER PARTITION PRECEDING PROTO RANGE RECURSIVE
		RESPECT RIGHT ROLLUP ROWS SELECT SET SOME STRUCT TABLESAMPLE THEN TO TREAT TRUE UNBOUNDED UNION UNNEST USING WHEN
		WHERE WINDOW WITH WITHIN`,
}

var bigqueryVocabulary = Vocabulary{
	Types: typeTable{
		{"INT64,INT,INTEGER,SMALLINT,BIGINT,TINYINT,BYTEINT", integerType(64)}, {"NUMERIC,DECIMAL", decimalType(38, 9)}, {"BIGNUMERIC,BIGDECIMAL", decimalType(76, 38)},
		{"FLOAT64", floatType(64)}, {"BOOL,BOOLEAN", plainType(types.Boolean)}, {"STRING", textType(0, varyingText)}, {"BYTES", binaryType(0, false)},
		{"DATE", plainType(types.Date)}, {"TIME", timeType(types.Time, 6)}, {"DATETIME", timeType(types.Timestamp, 6)}, {"TIMESTAMP", timeType(types.TimestampTZ, 6)},
		{"INTERVAL", plainType(types.Interval)}, {"JSON", plainType(types.JSON)}, {"STRUCT", plainType(types.Struct)},
	},
	Inferred:     InferredTypes{Text: "STRING", Integer: "INT64", Decimal: "BIGNUMERIC", Float: "FLOAT64", Boolean: "BOOL", Timestamp: "TIMESTAMP", JSON: "JSON"},
	SystemTables: "INFORMATION_SCHEMA __TABLES* BIGQUERY-PUBLIC-DATA", PseudoColumns: "_PARTITION* _TABLE_SUFFIX _FILE_NAME _CHANGE_*",
	Lacks: "NVL NVL2 ISNULL IIF IFF DECODE GROUP_CONCAT LISTAGG NOW GETDATE SYSDATE CURDATE DATEADD ADD_MONTHS TIMESTAMPADD DATEDIFF TIMESTAMPDIFF MONTHS_BETWEEN DATETRUNC DATEPART DATE_PART YEAR MONTH DAY " +
		"TO_CHAR DATE_FORMAT TO_VARCHAR TO_DATE TO_TIMESTAMP TO_TIMESTAMP_TZ TO_NUMBER LEN CHARINDEX LOCATE SPLIT_PART SUBSTRING_INDEX REPLICATE UUID GEN_RANDOM_UUID RANDOM GET_JSON_OBJECT JSON_EXTRACT_PATH_TEXT" +
		onlyTSQL + onlyMySQL + onlyOracle + onlySnowflake + onlySQLite,
	Ways: map[Purpose]string{
		JoinRows: "STRING_AGG(x, ',')", AddToDate: "TIMESTAMP_ADD(d, INTERVAL 1 DAY)", DateDifference: "TIMESTAMP_DIFF(later, earlier, DAY)", TruncateDate: "DATE_TRUNC(d, DAY)",
		FormatDate: "FORMAT_TIMESTAMP('%F', d)", ParseDate: "TIMESTAMP(s)", FindText: "STRPOS(s, part)", NewUUID: "GENERATE_UUID()", ReadJSON: "JSON_VALUE(j, '$.key')",
	},
	Limits:            Limits{StatementChars: Bound{Max: 1 << 20}, Params: Bound{Max: 10000}},
	SeveralStatements: Present,
}

var bigquerySemantics = Semantics{
	Family:     BigQuery,
	Typing:     LiteralsMakeDates,
	TrueWords:  " true ",
	FalseWords: " false ",
	Numbers: NumberRules{
		Decimals: NinePlaces, IntegerDivision: FloatQuotient, IntegerBits: 64,
		FractionsAreFloats: true, ExponentsAreFloats: true, WholeTextOnly: true,
	},
	Text: TextRules{CastRefusesLong: true, LikeEscape: '\\'},
	Times: TimeRules{
		ZoneInLocal: ZoneRefused, DatesAreStrict: true,
		Digits: 6, PrintedDigits: NeededDigits, OffsetLayout: "-07", AddsDays: true, Masks: StrftimeMasks,
	},
	JSON: JSONRules{KeyOrder: Alphabetical},
	Scopes: ScopeRules{
		Aliases: InGroupBy | InHaving | InSortKeys, AliasesHideColumns: true, NestedFields: true, RowsAsValues: true,
	},
	Queries: QueryRules{NullsSortLow: true, GroupsByPosition: true, IndexMustExist: true, Headings: CountedHeadings, MaxRecursion: 498},
	Writes: WriteRules{
		IgnoresKeys: true, AmbiguousUpdateFails: true,
		KeysNeedNotEnforced: true,
	},
	Refuses: bigqueryRefusals,
	Errors:  bigqueryErrors,
}

var bigqueryErrors = &Errors{
	UnknownTable:    "Not found: Table {table}",
	UnknownColumn:   "Unrecognized name: {column}",
	AmbiguousColumn: "Column name {column} is ambiguous",
	TableExists:     "Already Exists: Table {table}",
	ValueCount:      "Inserted row has wrong column count",
	Ungrouped:       "Expression references column {column} which is neither grouped nor aggregated",
	AssignedTwice:   "Update item {column} overlaps with {column}",
	SubqueryColumns: "Scalar subquery cannot have more than one column unless using SELECT AS STRUCT to build STRUCT values",
	BadNumber:       "Bad {type} value: {value}",
	BadTime:         "Invalid {type}: '{value}'",
	BadBoolean:      "Bad bool value: {value}",
	WrongType:       "Value has type {OTHER} which cannot be used as type {TYPE}",
	NoOperator:      "No matching signature for operator {name} for argument types: {TYPE}, {OTHER}",
	NoSignature:     "No matching signature for function {name} for argument types: {TYPE}",
	NullValue:       "Required field {column} cannot be null",
	SubqueryRows:    "Scalar subquery produced more than one element",
	MergedTwice:     "UPDATE/MERGE must match at most one source row for each target row",
}

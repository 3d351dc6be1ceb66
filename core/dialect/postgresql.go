package dialect

import "sqlrehearse/core/types"

var _ = define(Dialect{
	Name:     "postgresql",
	Title:    "PostgreSQL",
	Measured: true,
	Lexical: Lexical{
		EscapeStrings: &Escapes{
			Letters: "b\bf\fn\nr\rt\t", Octal: Digits{1, 3}, Hex: Digits{1, 2}, Bytes: true,
			Unicode: "uU", Pairs: true, BadUnicode: Refused,
		},
		Joining:           JoinedAcrossLines,
		Prefixes:          []string{"N", "E", "X", "B", "U&"},
		DollarQuotes:      TaggedDollarQuotes,
		NamePart:          "$",
		AnyNameLetter:     true,
		DollarDigits:      DollarPlaceholder,
		StrictNumbers:     true,
		ReturnEndsComment: true,
		NestedComments:    true,
		OperatorRuns:      true,
		Client:            Psql,
	},
	Names:      Names{Quotes: `"`, Bare: Lower},
	Grammar:    postgresqlGrammar,
	Vocabulary: postgresqlVocabulary,
	Semantics:  postgresqlSemantics,
})

var postgresqlGrammar = Grammar{
	has: []Feature{
		OnConflict, InsertAlias, DefaultValues, Returning, UpdateReturning, WithBeforeInsert, WithBeforeUpdate,
		WritingCommonTable, UpdateFrom, RowAssignment, DeleteUsing, BareTruncate, MergeNothing, Fetch, LoneOffset,
		DistinctOn, EmptySelectList, DistinctSetOperator, RowLock, TableQuery, AliasColumns, ValuesSource, Lateral, Sampling,
		OnlyTable, NationalString, LooseTypedLiteral, IntervalText, DoubleColonCast, AnyOperator, DistinctFrom, PostfixNull,
		ILike, SimilarTo, AtTimeZone, JSONArrow, Subscript, ArrayKeyword, NamedArgument, AggregateFilter,
	},
	lacks: []Feature{
		CommaPosition, QualifiedSet,
	},
	mayHave: []Feature{
		ReturningInto, NullSafeEqual,
	},
	since: map[Feature]string{
		MergeBySource: "17", UnnamedDerived: "16",
	},
	notBareLabels: "DAY FILTER HOUR MINUTE MONTH OVER PRECISION SECOND VARYING WITHIN WITHOUT YEAR CHAR CHARACTER",
	AnyLabel:      true,
	upsert:        "Write ON CONFLICT (key) DO UPDATE SET column = EXCLUDED.column.",
	rowLimit:      "Put LIMIT n at the end of the query.",
	interval:      "Write INTERVAL '1 day'.",
	reserved: `
		ALL ANALYSE ANALYZE AND ANY ARRAY AS ASC ASYMMETRIC AUTHORIZATION BINARY BOTH CASE CAST CHECK COLLATE COLLATION
		COLUMN CONCURRENTLY CONSTRAINT CREATE CROSS CURRENT_CATALOG CURRENT_DATE CURRENT_ROLE CURRENT_SCHEMA CURRENT_TIME
		CURRENT_TIMESTAMP CURRENT_USER DEFAULT DEFERRABLE DESC DISTINCT DO ELSE END EXCEPT FALSE FETCH FOR FOREIGN FREEZE
		FROM FULL GRANT GROUP HAVING ILIKE IN INITIALLY INNER INTERSECT INTO IS ISNULL JOIN LATERAL LEADING LEFT LIKE
		LIMIT LOCALTIME LOCALTIMESTAMP NATURAL NOT NOTNULL NULL OFFSET ON ONLY OR ORDER OUTER OVERLAPS PLACING PRIMARY
		REFERENCES RETURNING RIGHT SELECT SESSION_USER SIMILAR SOME SYMMETRIC TABLE TABLESAMPLE THEN TO TRAILING TRUE
		UNION UNIQUE USER USING VARIADIC VERBOSE WHEN WHERE WINDOW WITH`,
}

var postgresqlTypes = typeTable{
	{"SMALLINT,INT2,SMALLSERIAL,SERIAL2", integerType(16)}, {"INTEGER,INT,INT4,SERIAL,SERIAL4", integerType(32)},
	{"BIGINT,INT8,BIGSERIAL,SERIAL8", integerType(64)}, {"NUMERIC,DECIMAL,DEC", decimalType(0, 0)},
	{"REAL,FLOAT4", floatType(32)}, {"DOUBLE PRECISION,FLOAT,FLOAT8", floatType(64)}, {"BOOLEAN,BOOL", plainType(types.Boolean)},
	{"TEXT", textType(0, varyingText)},
	{"CHARACTER VARYING,VARCHAR,CHAR VARYING,NCHAR VARYING,NATIONAL CHARACTER VARYING", textType(0, varyingText)},
	{"CHARACTER,CHAR,NCHAR,NATIONAL CHARACTER", textType(1, paddedText)}, {"BYTEA", binaryType(0, false)},
	{"TIMESTAMP WITH TIME ZONE,TIMESTAMPTZ", timeType(types.TimestampTZ, 6)}, {"INTERVAL", plainType(types.Interval)},
	{"UUID", plainType(types.UUID)}, {"JSONB", plainType(types.JSON)}, {"JSON", types.Type{Kind: types.JSON, KeepsText: true}},
}.over(standardTypes)

var postgresqlVocabulary = Vocabulary{
	Types:         postgresqlTypes,
	Inferred:      InferredTypes{Text: "TEXT", Integer: "BIGINT", Decimal: "NUMERIC", Float: "NUMERIC", Boolean: "BOOLEAN", Timestamp: "TIMESTAMPTZ", JSON: "JSONB"},
	DefaultSchema: "public", SystemTables: "INFORMATION_SCHEMA PG_* SPATIAL_REF_SYS GEOMETRY_COLUMNS GEOGRAPHY_COLUMNS",
	PseudoColumns: "CTID XMIN XMAX CMIN CMAX TABLEOID TO_JSON TO_JSONB ROW_TO_JSON",
	Lacks: "IFNULL NVL NVL2 ISNULL ZEROIFNULL IIF IF IFF DECODE/3 DECODE/4 DECODE/5 DECODE/6 GROUP_CONCAT LISTAGG GETDATE SYSDATE CURRENT_TIMESTAMP/0 CURDATE CURRENT_DATE/0 CURRENT_USER/0 SESSION_USER/0 " +
		"DATEADD ADD_MONTHS DATE_SUB TIMESTAMPADD TIMESTAMP_ADD DATEDIFF DATE_DIFF TIMESTAMPDIFF TIMESTAMP_DIFF MONTHS_BETWEEN DATETRUNC DATEPART YEAR MONTH DAY " +
		"DATE_FORMAT TO_VARCHAR TO_TIMESTAMP_TZ TO_DATE/1 TO_CHAR/1 TO_NUMBER/1 LEN CHARINDEX INSTR LOCATE SUBSTRING_INDEX REPLICATE UUID/0 RAND PARSE_JSON JSON_EXTRACT GET_JSON_OBJECT" +
		onlyTSQL + onlyMySQL + onlyOracle + onlySnowflake + onlyBigQuery + onlySQLite,
	Ways: map[Purpose]string{
		JoinRows: "STRING_AGG(x, ',')", AddToDate: "d + INTERVAL '1 day'", DateDifference: "later - earlier", TruncateDate: "DATE_TRUNC('day', d)",
		FormatDate: "TO_CHAR(d, 'YYYY-MM-DD')", ParseDate: "CAST(s AS TIMESTAMPTZ)", FindText: "STRPOS(s, part)",
		NewUUID: "GEN_RANDOM_UUID()", RandomNumber: "RANDOM()", ParseJSON: "CAST(s AS JSONB)", ReadJSON: "j ->> 'key'",
	},
	Limits:            Limits{Params: Bound{Max: 65535, Assumed: true}},
	SeveralStatements: Present,
}

var postgresqlSemantics = Semantics{
	Family:     Postgres,
	Typing:     LiteralsAdapt,
	TrueWords:  " t tr tru true y ye yes on 1 ",
	FalseWords: " f fa fal fals false n no of off 0 ",
	Numbers:    NumberRules{Decimals: SixteenDigits, IntegerBits: 32, WholeTextOnly: true},
	Text: TextRules{
		Collation: SymbolsFirst | SymbolsLast, // en_US.UTF-8
		Padding:   PaddingShown, TrimsSurplusSpaces: true, RefusesNUL: true, LikeEscape: '\\', BinaryPrefix: `\x`,
	},
	Times: TimeRules{
		Reads:  MonthFirst | Compact | YearSlashes | NamedMonth | OtherForms,
		Digits: 6, PrintedDigits: NeededDigits, OffsetLayout: "-07", AddsDays: true,
	},
	JSON:   JSONRules{KeyOrder: ShortestFirst, Spaced: true},
	Scopes: ScopeRules{Aliases: InGroupBy, RowsAsValues: true, AmbiguousExcluded: true, JoinsBindTighter: true},
	Queries: QueryRules{
		GroupsByKey: true, GroupsByPosition: true, FirstIndex: 1, EmptyArraysNeedType: true,
		CommonTablesOnce: true,
	},
	Writes: WriteRules{
		FillsShortRows: true, ErrorsAbort: true, ScriptsAreAtomic: true,
		UpsertsRowOnce: true, ThroughViews: true,
	},
	Refuses: postgresqlRefusals,
	Errors:  postgresqlErrors,
}

var postgresqlErrors = &Errors{
	UnknownTable:    `relation "{table}" does not exist`,
	UnknownColumn:   `column "{column}" does not exist`,
	AmbiguousColumn: `column reference "{column}" is ambiguous`,
	TableExists:     `relation "{table}" already exists`,
	ValueCount:      "INSERT has a different number of expressions than target columns",
	Ungrouped:       `column "{column}" must appear in the GROUP BY clause or be used in an aggregate function`,
	GeneratedColumn: `cannot insert a non-DEFAULT value into column "{column}"`,
	GeneratedUpdate: `column "{column}" can only be updated to DEFAULT`,
	IdentityUpdate:  `column "{column}" can only be updated to DEFAULT`,
	SubqueryColumns: "subquery must return only one column",
	BadNumber:       `invalid input syntax for type {type}: "{value}"`,
	BadTime:         `invalid input syntax for type {type}: "{value}"`,
	BadBoolean:      `invalid input syntax for type {type}: "{value}"`,
	BadJSON:         `invalid input syntax for type json: "{value}"`,
	BadValue:        `invalid input value for {type}: "{value}"`,
	TooLong:         "value too long for type {type}",
	OutOfRange:      `value "{value}" is out of range for type {type}`,
	WrongType:       "expected type {type} but expression is of type {other}",
	NoOperator:      "operator does not exist: {type} {name} {other}",
	NoSignature:     "function {name}({type}) does not exist",
	NullValue:       `null value in column "{column}" of relation "{table}" violates not-null constraint`,
	CheckFailed:     `new row for relation "{table}" violates check constraint "{name}"`,
	SubqueryRows:    "more than one row returned by a subquery used as an expression",
	DuplicateKey:    `duplicate key value violates unique constraint "{name}": Key ({column})=({value}) already exists`,
	MissingParent:   `insert or update on table "{table}" violates foreign key constraint "{name}": Key ({column})=({value}) is not present in table "{other}"`,
	StillReferenced: `update or delete on table "{other}" violates foreign key constraint "{name}" on table "{table}"`,
	MergedTwice:     "MERGE command cannot affect row a second time",
}

package dialect

var _ = define(Dialect{
	Name:       "mssql",
	Title:      "SQL Server",
	Lexical:    transactLexical,
	Names:      transactNames,
	Grammar:    mssqlGrammar,
	Vocabulary: mssqlVocabulary,
	Semantics:  mssqlSemantics,
})

var transactLexical = Lexical{
	LineContinuation: true,
	Prefixes:         []string{"N"},
	NameStart:        "#",
	NamePart:         "$#@",
	Variables:        "@$",
	DollarDigits:     DollarMoney,
	HexNumbers:       HexIsBytes,
	NestedComments:   true,
	Client:           Sqlcmd,
}

// Names compare by the database's collation. The default one ignores case.
var transactNames = Names{Quotes: `["`, Bare: Ignored, Quoted: Ignored}

var mssqlGrammar = Grammar{
	has: []Feature{
		SpacedComparison,
		InsertWithoutInto, DefaultValues, Output, WithBeforeInsert, WithBeforeUpdate, UpdateFrom, CompoundAssignment,
		DeleteWithoutFrom, DeleteJoin, MergeWithoutInto, MergeBySource, Top, Fetch, LoneOffset, StringAlias, AssignedAlias,
		WithRollup, ResultFormat, QueryOption, AliasColumns, ValuesSource, Apply, Pivot, TableHint, Sampling, TimeTravel,
		BracketName, NationalString, TryCast, TypeFirstConvert, AtTimeZone, TransactSQL,
	},
	lacks: []Feature{
		WriteAlias, UnterminatedMerge, Limit, LoneFetch, UnorderedOffset, NullsOrder, Recursive, JoinUsing, NaturalJoin,
		BooleanLiteral, ConditionAsValue, ValueAsCondition, TypedLiteral, IntervalQuoted, RowValue, Call, WithInsideInsert,
	},
	mayHave: []Feature{
		GroupByAll, RowLock,
	},
	since: map[Feature]string{
		PipesConcat: "2025", DistinctFrom: "2022",
	},
	upsert:   "Write a MERGE statement.",
	rowLimit: "Write SELECT TOP n, or ORDER BY ... OFFSET 0 ROWS FETCH NEXT n ROWS ONLY.",
	interval: "Write DATEADD(day, 1, d).",
	instead: map[Feature]string{
		PipesConcat: "Write a + b or CONCAT(a, b).",
		WriteAlias:  "Write UPDATE alias SET ... FROM table AS alias.",
		UpdateJoin:  "Write UPDATE t SET ... FROM t JOIN u ON ...",
		Call:        "Write EXEC name arguments.",
		Returning:   "Write OUTPUT inserted.column before VALUES or WHERE.",
	},
	reserved: transactReserved,
}

const transactReserved = `
	ADD ALL ALTER AND ANY AS ASC AUTHORIZATION BACKUP BEGIN BETWEEN BREAK BROWSE BULK BY CASCADE CASE CHECK CHECKPOINT
	CLOSE CLUSTERED COALESCE COLLATE COLUMN COMMIT COMPUTE CONSTRAINT CONTAINS CONTAINSTABLE CONTINUE CONVERT CREATE
	CROSS CURRENT CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER CURSOR DATABASE DBCC DEALLOCATE DECLARE
	DEFAULT DELETE DENY DESC DISTINCT DISTRIBUTED DOUBLE DROP ELSE END ERRLVL ESCAPE EXCEPT EXEC EXECUTE EXISTS EXIT
	EXTERNAL FETCH FILE FILLFACTOR FOR FOREIGN FREETEXT FREETEXTTABLE FROM FULL FUNCTION GOTO GRANT GROUP HAVING
	HOLDLOCK IDENTITY IDENTITY_INSERT IDENTITYCOL IF IN INDEX INNER INSERT INTERSECT INTO IS JOIN KEY KILL LEFT LIKE
	LINENO MERGE NATIONAL NOCHECK NONCLUSTERED NOT NULL NULLIF OF OFF OFFSETS ON OPEN OPENDATASOURCE OPENQUERY
	OPENROWSET OPENXML OPTION OR ORDER OUTER OVER PERCENT PIVOT PLAN PRIMARY PRINT PROC PROCEDURE PUBLIC RAISERROR
	READ READTEXT RECONFIGURE REFERENCES REPLICATION RESTORE RESTRICT RETURN REVERT REVOKE RIGHT ROLLBACK ROWCOUNT
	ROWGUIDCOL RULE SAVE SCHEMA SELECT SESSION_USER SET SETUSER SHUTDOWN SOME STATISTICS SYSTEM_USER TABLE TABLESAMPLE
	TEXTSIZE THEN TO TOP TRAN TRANSACTION TRIGGER TRUNCATE TRY_CONVERT TSEQUAL UNION UNIQUE UNPIVOT UPDATE UPDATETEXT
	USE USER VALUES VARYING VIEW WAITFOR WHEN WHERE WHILE WITH WRITETEXT`

var mssqlVocabulary = tsqlVocabulary(Limits{
	Rows: Bound{Max: 1000, Error: "error 10738"}, Params: Bound{Max: 2100, Error: "error 8003"}, StatementChars: Bound{Max: 128 << 20},
})

var mssqlSemantics = Semantics{
	Family:             Transact,
	Typing:             TextConverts,
	BooleansAreNumbers: true,
	TrueWords:          " true ",
	FalseWords:         " false ",
	Numbers: NumberRules{
		Decimals: AtLeastSix, IntegerBits: 32, ExponentsAreFloats: true,
		WholeTextOnly: true, TruncatesToInteger: true, AveragesAreWhole: true,
	},
	Text: TextRules{
		Collation:   IgnoresCase | IgnoresTrailingSpaces | SymbolsFirst, // SQL_Latin1_General_CP1_CI_AS
		BlankIsZero: true, CodePageLiterals: true, CountsUTF16: true, TrimsSurplusSpaces: true,
		PlusJoins: true, LikeClasses: true, BinaryPrefix: "0x",
	},
	Times: TimeRules{
		Reads:  MonthFirst | Compact | YearSlashes | NamedMonth | OtherForms,
		Digits: 7, PrintedDigits: DeclaredDigits, OffsetLayout: " -07:00", AddsDays: true, Masks: LetterMasks,
	},
	Scopes: ScopeRules{NestedFields: true, TargetInFrom: true, JoinsBindTighter: true},
	Queries: QueryRules{
		NullsSortLow: true, Headings: EmptyHeadings, BareRecursion: true, UniqueDerivedColumns: true, MaxRecursion: 100,
	},
	Writes: WriteRules{
		NullKeysClash: true, ChecksAtEnd: true, UnifiesValues: true, IdentityRefusesValues: true, TruncateRestarts: true,
		IdentityTakesNoValue: true, ThroughViews: true,
	},
	Refuses: mssqlRefusals,
	Errors:  mssqlErrors,
}

var mssqlErrors = &Errors{
	UnknownTable:       "Msg 208: Invalid object name '{table}'.",
	UnknownColumn:      "Msg 207: Invalid column name '{column}'.",
	AmbiguousColumn:    "Msg 209: Ambiguous column name '{column}'.",
	TableExists:        "Msg 2714: There is already an object named '{table}' in the database.",
	ValueCount:         "Msg 213: Column name or number of supplied values does not match table definition.",
	Ungrouped:          "Msg 8120: Column '{column}' is invalid in the select list because it is not contained in either an aggregate function or the GROUP BY clause.",
	GeneratedColumn:    `Msg 271: The column "{column}" cannot be modified because it is either a computed column or is the result of a UNION operator.`,
	IdentityInsert:     "Msg 544: Cannot insert explicit value for identity column in table '{table}' when IDENTITY_INSERT is set to OFF.",
	IdentityUpdate:     "Msg 8102: Cannot update identity column '{column}'.",
	AssignedTwice:      "Msg 264: The column name '{column}' is specified more than once in the SET clause.",
	SubqueryColumns:    "Msg 116: Only one expression can be specified in the select list when the subquery is not introduced with EXISTS.",
	NoSuchPosition:     "Msg 108: The ORDER BY position number {name} is out of range of the number of items in the select list.",
	UndeclaredVariable: `Msg 137: Must declare the scalar variable "{name}".`,
	BadNumber:          "Msg 245: Conversion failed when converting the varchar value '{value}' to data type {type}.",
	BadWideNumber:      "Msg 8114: Error converting data type varchar to {type}: '{value}'",
	BadTime:            "Msg 241: Conversion failed when converting date and/or time from character string '{value}'.",
	BadBoolean:         "Msg 245: Conversion failed when converting the varchar value '{value}' to data type bit.",
	BadValue:           "Msg 8169: Conversion failed when converting from a character string to {type}: '{value}'",
	TooLong:            "Msg 2628: String or binary data would be truncated in table '{table}', column '{column}'.",
	OutOfRange:         "Msg 8115: Arithmetic overflow error converting {value} to data type {type}.",
	TimeOutOfRange:     "Msg 242: The conversion of '{value}' to a {type} data type resulted in an out-of-range value.",
	BadJSON:            "Msg 13609: JSON text is not properly formatted: '{value}'",
	WrongType:          "Msg 206: Operand type clash: {other} is incompatible with {type}.",
	NoOperator:         "Msg 402: The data types {type} and {other} are incompatible in the {name} operator.",
	DivisionByZero:     "Msg 8134: Divide by zero error encountered.",
	NullValue:          "Msg 515: Cannot insert the value NULL into column '{column}', table '{table}'; column does not allow nulls.",
	CheckFailed:        `Msg 547: The statement conflicted with the CHECK constraint "{name}" in table "{table}".`,
	SubqueryRows:       "Msg 512: Subquery returned more than 1 value.",
	DuplicateKey:       "Msg 2627: Cannot insert duplicate key in object '{table}'. The duplicate key value is ({value}).",
	DuplicateIndexKey:  "Msg 2601: Cannot insert duplicate key row in object '{table}' with unique index '{name}'. The duplicate key value is ({value}).",
	MissingParent:      `Msg 547: The statement conflicted with the FOREIGN KEY constraint "{name}". The conflict occurred in table "{other}".`,
	StillReferenced:    `Msg 547: The statement conflicted with the REFERENCE constraint "{name}". The conflict occurred in table "{table}".`,
	MergedTwice:        "Msg 8672: The MERGE statement attempted to UPDATE or DELETE the same row more than once.",
}

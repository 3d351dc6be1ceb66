package dialect

const mssqlInnerOrder = "Msg 1033: The ORDER BY clause is invalid in views, inline functions, derived tables, " +
	"subqueries, and common table expressions, unless TOP, OFFSET or FOR XML is also specified."

var mssqlRefusals = Refusals{
	Forms: map[Form]string{
		RepeatedTableName: `Msg 1013: The objects "{name}" and "{name}" in the FROM clause have the same exposed names.`,
		TableIfNotExists:  "Msg 156: Incorrect syntax near the keyword 'IF'.",
		AddColumnKeyword:  "Msg 156: Incorrect syntax near the keyword 'COLUMN'.",
		SetOperatorAll:    "Msg 324: The 'ALL' version of the {name} operator is not supported.",
		TopWithOffset:     "Msg 10741: A TOP can not be used in the same query or sub-query as a OFFSET.",
		RepeatedSortKey:   "Msg 169: A column has been specified more than once in the order by list.",
		ConstantGroupKey: "Msg 164: Each GROUP BY expression must contain at least one column " +
			"that is not an outer reference.",
		SubqueryInGroupKey: "Msg 144: Cannot use an aggregate or a subquery in an expression " +
			"used for the group by list of a GROUP BY clause.",
		SubqueryInAggregate: "Msg 130: Cannot perform an aggregate function on an expression " +
			"containing an aggregate or a subquery.",
		UnorderedWindow:      "Msg 4112: The function '{name}' must have an OVER clause with ORDER BY.",
		ConstantWindowOrder:  "Msg 5309: Windowed functions do not support constants as ORDER BY clause expressions.",
		NeedlessFrame:        "Msg 10752: The function '{name}' may not have a window frame.",
		UnorderedFrame:       "Msg 10756: Window frame with ROWS or RANGE must have an ORDER BY clause.",
		MeasuredRange:        "Msg 4194: RANGE is only supported with UNBOUNDED and CURRENT ROW window frame delimiters.",
		DistinctWindow:       "Msg 10759: Use of DISTINCT is not allowed with the OVER clause.",
		UnnamedDerivedColumn: "Msg 8155: No column name was specified for column {name}.",
		OrderInDerived:       mssqlInnerOrder,
		OrderInValue:         mssqlInnerOrder,
		InnerWith:            "Msg 156: Incorrect syntax near the keyword 'WITH'.",
		SequenceInMerge: "Msg 11742: NEXT VALUE FOR function can only be used with MERGE " +
			"if it is defined within a default constraint on the target table for insert actions.",
		OnlyNullResults: "Msg 8133: At least one of the result expressions in a CASE specification " +
			"must be an expression other than the NULL constant.",
		UnlockedTarget: "Msg 1065: The NOLOCK and READUNCOMMITTED lock hints are not allowed " +
			"for target tables of INSERT, UPDATE, DELETE or MERGE statements.",
		RowVersionInsert: "Msg 273: Cannot insert an explicit value into a timestamp column.",
		RowVersionUpdate: "Msg 272: Cannot update a timestamp column.",
		QualifiedMergeInsert: "Msg 10739: The insert column list used in the MERGE statement " +
			"cannot contain multi-part identifiers.",
		RepeatedWhen: "Msg 10714: An action of type '{name}' cannot appear more than once in a clause of a MERGE statement.",
		UnreachableWhen: "Msg 5324: In a MERGE statement, a 'WHEN {name}' clause with a search condition " +
			"cannot appear after a 'WHEN {name}' clause with no search condition.",
	},
	NeedOrder: rankingFunctions + " ROW_NUMBER FIRST_VALUE LAST_VALUE",
	Frameless: rankingFunctions + " ROW_NUMBER",
	Incomparable: []Incomparable{
		{
			Types: "TEXT NTEXT IMAGE XML", Uses: InDistinct,
			Error: "Msg 421: The {name} data type cannot be selected as DISTINCT because it is not comparable.",
		},
		{
			Types: "TEXT NTEXT IMAGE XML", Uses: InSetOperation,
			Error: "Msg 5335: The data type {name} cannot be used as an operand " +
				"to the UNION, INTERSECT or EXCEPT operators because it is not comparable.",
		},
		{
			Types: "TEXT NTEXT IMAGE", Uses: InGrouping | InPartition | InOrder,
			Error: "Msg 306: The text, ntext, and image data types cannot be compared or sorted, " +
				"except when using IS NULL or LIKE operator.",
		},
	},
}

var azuresynapseRefusals = mssqlRefusals.plus(ComputedInValues,
	"Msg 104334: Insert values statement can contain only constant literal values or variable references.").
	plus(CubeOrSets, "")

var oracleRefusals = Refusals{
	FinalSemicolon: true,
	Forms: map[Form]string{
		UncapturedQuery:       "PLS-00428: an INTO clause is expected in this SELECT statement",
		DefinitionInBlock:     "",
		SubqueryInProgram:     "",
		UnsizedVariable:       "PLS-00215: String length constraints must be in range (1 .. 32767)",
		LeadingUnderscore:     "ORA-00911: invalid character",
		StarAmongColumns:      "ORA-00923: FROM keyword not found where expected",
		CastWithoutLength:     "ORA-00906: missing left parenthesis",
		QualifiedSharedColumn: "ORA-25154: column part of USING clause cannot have qualifier",
		LockedPage:            "ORA-02014: cannot select FOR UPDATE from view with DISTINCT, GROUP BY, etc.",
		LockedSummary:         "ORA-01786: FOR UPDATE of this query expression is not allowed",
		MisplacedSequence:     "ORA-02287: sequence number not allowed here",
		UnorderedWindow:       "ORA-30485: missing ORDER BY expression in the window specification",
		UnorderedFrame:        "ORA-30485: missing ORDER BY expression in the window specification",
		NeedlessFrame:         "",
		OrderInValue:          "ORA-00907: missing right parenthesis",
		ChangedMergeKey:       "ORA-38104: Columns referenced in the ON Clause cannot be updated: {name}",
		RepeatedWhen:          "ORA-00905: missing keyword",
	},
	NeedOrder: rankingFunctions + " ROW_NUMBER",
	Frameless: rankingFunctions + " ROW_NUMBER",
	Incomparable: []Incomparable{{
		Types: "CLOB NCLOB BLOB", Uses: InDistinct | InSetOperation | InGrouping | InPartition | InOrder,
		Error: "ORA-00932: inconsistent datatypes: expected - got {name}",
	}},
}

const snowflakeInValues = "002014 (22000): SQL compilation error: Invalid expression [{name}] in VALUES clause"

var snowflakeRefusals = Refusals{
	Forms: map[Form]string{
		UnorderedWindow: "002061 (42601): SQL compilation error: " +
			"Window function type [{name}] requires ORDER BY in window specification.",
		SetOperatorAll:       "",
		UnorderedFrame:       "SQL compilation error: Window frame requires an ORDER BY clause.",
		TruthTest:            "001003 (42000): SQL compilation error: syntax error: unexpected 'IS'.",
		QualifyWithoutWindow: "SQL compilation error: found QUALIFY clause but no window function.",
		DocumentInValues:     snowflakeInValues,
		SubqueryInRows:       snowflakeInValues,
		TableInValues:        snowflakeInValues,
		UnreachableWhen:      "002045 (42601): SQL compilation error: Unreachable merge case.",
	},
	NeedOrder: rankingFunctions + " ROW_NUMBER FIRST_VALUE LAST_VALUE NTH_VALUE",
}

var bigqueryRefusals = Refusals{
	Forms: map[Form]string{
		LikeEscape:           "",
		UnnamedNewColumn:     "CREATE TABLE columns must be named",
		QualifyWithoutWindow: "",
		RepeatedTableName:    "Duplicate table alias {name} in the same FROM clause",
		TargetNameInFrom:     "Alias {name} in the FROM clause was already defined as the UPDATE target",
		WhereWithoutFrom:     "Query without FROM clause cannot have a WHERE clause",
		MixedSetOperators: "Syntax error: Different set operations cannot be used in the same query " +
			"without using parentheses for grouping",
		UnorderedWindow: "Window ORDER BY is required for analytic function {name}",
		NeedlessFrame:   "Window framing clause is not allowed for analytic function {name}",
		SizedCast:       "Parameterized types are not allowed in CAST expressions.",
		RowInSubquery:   "Subquery of type IN must have only one output column",
		CorrelatedWhen:  "Correlated Subquery is unsupported in {name} clause.",
	},
	NeedOrder: rankingFunctions + " FIRST_VALUE LAST_VALUE NTH_VALUE",
	Frameless: rankingFunctions + " ROW_NUMBER",
	Incomparable: []Incomparable{
		{Types: "JSON GEOGRAPHY", Uses: InDistinct, Error: "Column of type {name} cannot be used in SELECT DISTINCT"},
		{
			Types: "JSON GEOGRAPHY", Uses: InSetOperation,
			Error: "Column has type that does not support set operation comparisons: {name}",
		},
		{Types: "JSON GEOGRAPHY", Uses: InGrouping, Error: "Grouping by expressions of type {name} is not allowed"},
		{
			Types: "JSON GEOGRAPHY FLOAT64", Uses: InPartition,
			Error: "Partitioning by expressions of type {name} is not allowed",
		},
		{
			Types: "JSON GEOGRAPHY ARRAY STRUCT", Uses: InOrder,
			Error: "ORDER BY does not support expressions of type {name}",
		},
		{
			Types: "JSON GEOGRAPHY ARRAY", Uses: InEquality,
			Error: "Equality is not defined for arguments of type {name}",
		},
	},
}

var redshiftRefusals = Refusals{Frameless: rankingFunctions + " ROW_NUMBER", Forms: map[Form]string{
	NeedlessFrame:      "",
	AnyRange:           "",
	UnframedWindow:     "Aggregate window functions with an ORDER BY clause require a frame clause",
	Index:              "",
	CheckConstraint:    "",
	PostgresColumnType: "",
	SeveralNewColumns:  "",
	SubqueryInRows:     "",
	TargetAlias:        `syntax error at or near "{name}"`,
	OuterJoinedTarget:  "Target table must be part of an equijoin predicate",
	SetOperatorAll:     "",
	MissingWhen:        "",
}}

var databricksRefusals = Refusals{
	Forms: map[Form]string{
		CastWithoutLength: `[DATATYPE_MISSING_SIZE] DataType "{name}" requires a length parameter.`,
		UnorderedWindow:   "Window function {name} requires window to be ordered, please add ORDER BY clause.",
		NeedlessFrame:     "",
		UnorderedRange:    "[DATATYPE_MISMATCH.RANGE_FRAME_WITHOUT_ORDER] A range window frame cannot be used in an unordered window specification.",
		DistinctWindow:    "[DISTINCT_WINDOW_FUNCTION_UNSUPPORTED] Distinct window functions are not supported.",
		SubqueryInValues: "[UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.SCALAR_SUBQUERY_IN_VALUES] " +
			"Unsupported subquery expression: Scalar subqueries in the VALUES clause.",
		UnreachableWhen: "[NON_LAST_{NAME}_CLAUSE_OMIT_CONDITION] Only the last {name} clause can omit the condition.",
	},
	NeedOrder: rankingFunctions + " ROW_NUMBER NTH_VALUE",
	Frameless: rankingFunctions + " ROW_NUMBER",
}

var db2Refusals = Refusals{Incomparable: []Incomparable{{
	Types: "CLOB DBCLOB NCLOB BLOB", Uses: InDistinct | InSetOperation | InGrouping | InOrder,
	Error: "SQL0134N Improper use of a string column, host variable, constant, or function.",
}}}

var postgresqlRefusals = Refusals{Forms: map[Form]string{
	RepeatedTableName: `table name "{name}" specified more than once`,
	TargetNameInFrom:  `table name "{name}" specified more than once`,
	UnreachableWhen:   "unreachable WHEN clause specified after unconditional WHEN clause",
}}

var mysqlFamilyRefusals = Refusals{Forms: map[Form]string{
	RepeatedTableName: "Error 1066: Not unique table/alias: '{name}'",
	ThreePartName:     "Error 1064: You have an error in your SQL syntax near '.{name}'",
}}

var mariadbRefusals = Refusals{
	Forms: mysqlFamilyRefusals.plus(UnorderedWindow, "Error 4018: No order list in window specification for '{name}'").
		plus(NeedlessFrame, "Error 4017: Window frame is not allowed with '{name}'").Forms,
	Frameless: "ROW_NUMBER RANK DENSE_RANK PERCENT_RANK CUME_DIST NTILE",
	NeedOrder: "RANK DENSE_RANK PERCENT_RANK CUME_DIST LAG LEAD",
}

var mysqlRefusals = mysqlFamilyRefusals.plus(TargetInSubquery,
	"Error 1093: You can't specify target table '{name}' for update in FROM clause")

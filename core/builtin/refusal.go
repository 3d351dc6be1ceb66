package builtin

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// barredArgument is a type that some functions refuse, although their database converts it elsewhere.
type barredArgument struct {
	on        dialect.Family
	functions string
	position  int
	isBarred  func(*Call, *types.Type) bool
}

func ofKind(kinds ...types.Kind) func(*Call, *types.Type) bool {
	return func(_ *Call, t *types.Type) bool { return slices.Contains(kinds, t.Kind) }
}

func isBit(_ *Call, t *types.Type) bool { return t.Name == "BIT" }

func isNumber(_ *Call, t *types.Type) bool { return t.Kind.IsNumeric() }

func isNeitherTextNorBytes(_ *Call, t *types.Type) bool {
	return t.Kind.IsNumeric() || t.Kind.IsTemporal() || t.Kind == types.Boolean
}

// isFormattedAlready reports a date or time that comes with a format to read it by.
func isFormattedAlready(c *Call, t *types.Type) bool {
	return t.Kind.IsTemporal() && c.has(1) && c.Args[1].Type.Kind == types.Text
}

var barredArguments = []barredArgument{
	{tsql, "SUM AVG MIN MAX", 0, isBit},
	{tsql, "SUM AVG", 0, ofKind(types.Text, types.Date, types.Time, types.Timestamp, types.TimestampTZ, types.UUID)},
	{tsql, "MIN MAX COUNT LEN UPPER LOWER LEFT RIGHT LTRIM RTRIM TRIM REPLACE", 0, (*Call).IsLargeObject},
	{tsql, "SUBSTRING TRIM", 0, ofKind(types.Integer, types.Decimal, types.Float, types.Date, types.Timestamp)},
	{tsql, "JSON_VALUE JSON_QUERY ISJSON OPENJSON STRING_SPLIT", 0, isNumber},
	{tsql, "HASHBYTES PATINDEX", 1, isNumber},
	{tsql, "PATINDEX", 1, ofKind(types.Unknown)},
	{tsql, "SUBSTRING", 0, ofKind(types.Unknown)},
	{tsql, "CHARINDEX STRING_ESCAPE EOMONTH", 0, isNumber},
	{tsql, "DATEADD SUBSTRING STUFF ROUND", 1, ofKind(types.Text)},
	{tsql, "SUBSTRING STUFF CHARINDEX", 2, ofKind(types.Text)},
	{spark, "MD5 SHA SHA1 SHA2 CRC32 BASE64 PARSE_JSON", 0, isNeitherTextNorBytes},
	{spark, "UNIX_SECONDS UNIX_MILLIS UNIX_MICROS", 0, ofKind(types.Date)},
	{oracle, "MIN MAX", 0, (*Call).IsLargeObject},
	{redshift, "DATEADD DATEDIFF", 1, ofKind(types.TimestampTZ)},
	{redshift, "DATEADD DATEDIFF", 2, ofKind(types.TimestampTZ)},
	{bigquery, "TRIM LTRIM RTRIM UPPER LOWER SUBSTR SUBSTRING REPLACE SPLIT LPAD RPAD STRING_AGG", 0, isNumber},
	{bigquery, "PARSE_DATE PARSE_DATETIME PARSE_TIMESTAMP", 1, ofKind(types.Integer, types.Date, types.Timestamp, types.TimestampTZ)},
	{bigquery, "SUM AVG", 0, ofKind(types.Boolean, types.Text)},
	{snowflake, "TO_DATE TO_TIMESTAMP TO_TIMESTAMP_NTZ TO_TIMESTAMP_LTZ TO_TIMESTAMP_TZ", 0, isFormattedAlready},
	{snowflake, "SUM AVG", 0, ofKind(types.Boolean, types.Date, types.Timestamp, types.TimestampTZ)},
	{snowflake, "ARRAY_CONTAINS ARRAY_POSITION ARRAY_SIZE ARRAY_TO_STRING GET GET_PATH OBJECT_KEYS", 0, ofKind(types.Text)},
	{snowflake, "OBJECT_AGG", 1, ofKind(types.Text, types.Date, types.Time, types.Timestamp, types.TimestampTZ)},
	{snowflake, "YEAR QUARTER MONTH WEEK DAY DAYOFMONTH DAYOFWEEK DAYOFYEAR HOUR MINUTE SECOND MONTHS_BETWEEN", 0, ofKind(types.Text)},
	{snowflake, "DATE_TRUNC DATE_PART EXTRACT", 1, ofKind(types.Text)},
}

func (c *Call) refuseBarredArguments() {
	for _, barred := range barredArguments {
		if !c.Follows(barred.on) || !c.has(barred.position) || c.Args[barred.position].Bound {
			continue
		}
		if barred.isBarred(c, c.Args[barred.position].Type) && dialect.Listed(barred.functions, c.Name) {
			panic(c.badArgument(barred.position))
		}
	}
}

// refuseUntypedArgument refuses a bare literal where PostgreSQL needs its type in order to choose the function.
func (c *Call) refuseUntypedArgument() {
	if !c.Follows(postgres) || !c.has(0) || c.has(2) || !typing.Adapts(c.Args[0]) {
		return
	}
	switch name := strings.ToLower(c.Name); {
	case dialect.Listed("TO_JSON TO_JSONB JSON_AGG JSONB_AGG FIRST_VALUE LAST_VALUE NTH_VALUE LAG LEAD", name):
		panic(fault.Reject("could not determine polymorphic type because input has type unknown. Cast the argument of %s.", name))
	case !c.has(1) && dialect.Listed("ARRAY_AGG TRUNC ISFINITE AGE SUM AVG", name):
		panic(fault.Reject("function %s(unknown) is not unique. Cast its argument.", name))
	}
}

func (c *Call) badArgument(position int) *fault.Fault {
	name, given := strings.ToLower(c.Name), c.DescribeAsDeclared(c.Args[position].Type)
	switch {
	case c.Follows(oracle):
		return fault.Reject("ORA-00932: inconsistent datatypes: expected - got %s", c.Args[position].Type.Name)
	case c.Follows(snowflake) && c.Args[position].Type.Kind == types.Text && !dialect.Listed("ARRAY_* OBJECT_* GET*", c.Name):
		return fault.Reject("SQL compilation error: Function %s does not support VARCHAR argument type", c.Name)
	case !c.Follows(tsql):
		return c.noSignature()
	case c.Over != nil:
		return fault.Reject("Msg 8117: Operand data type %s is invalid for %s operator.", given, name)
	}
	return fault.Reject("Msg 8116: Argument data type %s is invalid for argument %d of %s function.", given, position+1, name)
}

func (c *Call) noSignature() *fault.Fault {
	described := mapped(c.Given, func(arg *plan.Expr) string { return value.Describe(arg.Type) })
	return fault.Refusal(dialect.NoSignature, fault.About{Name: strings.ToLower(c.Name), Type: strings.Join(described, ", ")})
}

// countedFunctions lists those whose entries take every number of arguments that the database does.
var countedFunctions = map[dialect.Family]string{
	tsql: "ABS CHARINDEX COUNT CONCAT CONCAT_WS DATEADD DATEDIFF DATENAME DATEPART EOMONTH FORMAT GETDATE GETUTCDATE IIF ISNULL LEFT " +
		"LEN LOWER NULLIF REPLACE REPLICATE RIGHT STRING_AGG STUFF SUBSTRING UPPER",
	snowflake: "ABS DATEADD DATEDIFF DATE_TRUNC IFF IFNULL LEFT LENGTH LOWER LPAD NULLIF NVL NVL2 REPLACE RIGHT RPAD " +
		"SPLIT_PART SUBSTR SUBSTRING UPPER",
	oracle:   "ABS ADD_MONTHS INSTR LAST_DAY LENGTH LOWER LPAD MOD NULLIF NVL NVL2 REPLACE RPAD SUBSTR TRANSLATE UPPER",
	redshift: "CONCAT DATEADD DATEDIFF LEFT LOWER NULLIF NVL2 REPLACE RIGHT SPLIT_PART UPPER",
}

// needSecondArgument lists the functions whose entries let other databases leave it out.
var needSecondArgument = Names{
	"TRUNCATE": mysql, "SHA2": mysql | redshift | spark, "JSON_QUERY": mariadb, "DECODE": postgres, "GREATEST": spark, "LEAST": spark,
}

func (c *Call) refuseWrongCount(overloads Overloads) {
	if c.Name == "EXTRACT" && c.keyword(1) != "FROM" && c.Follows(postgres|mysql) {
		panic(fault.Reject("EXTRACT takes a unit, FROM and a value, and no comma."))
	}
	if len(c.Args) == 1 && c.Follows(needSecondArgument[c.Name]) {
		panic(fault.Reject("The function %s needs a second argument.", c.Name))
	}
	if len(c.Args) == 2 && c.Follows(dialect.MySQL) && dialect.Listed("LPAD RPAD", c.Name) {
		panic(fault.Reject("Error 1582: The function %s needs a third argument.", c.Name))
	}
	if overloads.Take(len(c.Args)) || !dialect.Listed(countedFunctions[c.Family], c.Name) {
		return
	}
	name := strings.ToLower(c.Name)
	switch {
	case c.Follows(tsql):
		panic(fault.Reject("Msg %d: The %s function does not take %d argument(s).", wrongCountNumber(overloads[0]), name, len(c.Args)))
	case c.Follows(oracle) && wrongCountNumber(overloads[0]) == fixedCount:
		panic(fault.Reject("ORA-00909: invalid number of arguments"))
	case c.Follows(oracle) && len(c.Args) < overloads[0].signature().required:
		panic(fault.Reject("ORA-00938: not enough arguments for function"))
	case c.Follows(oracle):
		panic(fault.Reject("ORA-00939: too many arguments for function"))
	case c.Follows(snowflake) && len(c.Args) < overloads[0].signature().required:
		panic(fault.Reject("000938 (22023): SQL compilation error: not enough arguments for function [%s]", c.Name))
	case c.Follows(snowflake):
		panic(fault.Reject("000939 (22023): SQL compilation error: too many arguments for function [%s]", c.Name))
	}
	panic(c.noSignature())
}

// SQL Server's errors for a function with one number of arguments, and for one with a range.
const (
	fixedCount = 174
	countRange = 189
)

func wrongCountNumber(f *Function) int {
	if s := f.signature(); s.repeats || s.required < len(s.parameters) {
		return countRange
	}
	return fixedCount
}

package builtin

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// vetMySQLArguments gives up on the calls whose result, on MySQL or MariaDB, hangs on how an argument is made.
func (c *Call) vetMySQLArguments() {
	if c.Follows(dialect.MySQL) && !c.IsOperator && slices.ContainsFunc(c.Given, holdsSpelledDate) {
		c.giveUpIf(slices.ContainsFunc(c.Given, func(e *plan.Expr) bool { return e.Volatility > plan.Stable })) // a row's value may overwrite it
	}
	switch {
	case c.Follows(mysql) && dialect.Listed("DAYNAME MONTHNAME LAST_DAY", c.Name):
		c.giveUpIf(c.Given[0].Type.Kind == types.Time) // it is put on today's date
	case c.Follows(mysql) && c.Name == "CONVERT_TZ" && (isNoText(c.Given[1]) || isNoText(c.Given[2])):
		panic(c.notEmulated())
	case c.Follows(mysql) && c.Name == "CONVERT_TZ" && c.Writing && c.Given[0].Type.Kind == types.Text && isComputed(c.Given[2]):
		panic(c.notEmulated()) // the text is not read where the zone is NULL
	case c.Follows(dialect.MySQL) && c.Name == "FROM_UNIXTIME" && c.Writing && c.Given[0].Type.Kind == types.Text:
		c.Args[0] = c.Coerce(c.Coerce(c.Given[0], value.StrictDecimalType), c.Args[0].Type)
	case c.Follows(mysql) && dialect.Listed("UNIX_TIMESTAMP CONVERT_TZ", c.Name) && c.has(0):
		c.giveUpIf(isNoText(c.Given[0]) && !c.Given[0].Type.Kind.IsTemporal() || c.Given[0].Type.Kind == types.JSON)
	case c.Follows(dialect.MySQL) && dialect.Listed("REGEXP_*", c.Name) && (c.hasMisfit() || c.has(2) && slices.Contains(c.Given, plan.Null) && c.Name != "REGEXP_REPLACE"):
		panic(c.notEmulated()) // a number is searched in latin1, and a position must be an integer
	case c.Follows(dialect.MySQL) && dialect.Listed("REGEXP* RLIKE", c.Name) && slices.ContainsFunc(c.Given, isBinaryNull):
		panic(c.notEmulated()) // which it refuses beside a text
	case c.Follows(dialect.MySQL) && dialect.Listed("REGEXP_*", c.Name) && !typing.IsLiteral(c.named("flags", plan.Null)),
		c.Follows(dialect.MySQL) && dialect.Listed("JSON_EXTRACT JSON_REMOVE", c.Name) && c.has(2) && slices.ContainsFunc(c.Args[1:], isComputed):
		panic(c.notEmulated()) // it is refused even if a later argument is NULL
	case c.Follows(mariadb) && (dialect.Listed("INSERT JSON_LENGTH", c.Name) || c.Writing && dialect.Listed("JSON_*", c.Name) && c.hasMisfit()):
		c.giveUpIf(c.hasMisfit())
	case c.Follows(mariadb) && c.Name == "EXTRACT" && c.Writing && c.Given[1].Untyped:
		c.giveUpIf(c.IsNoDate(c.Literal(c.Given[1], "a date").Text)) // it may count as a length of time
	case c.Follows(mariadb) && c.Name == "IFNULL":
		c.giveUpIf(slices.Contains(c.Given, plan.Null) && (c.Given[0].Type.Unsigned || c.Given[1].Type.Unsigned)) // that makes a decimal
	case c.Follows(mariadb) && c.Writing && dialect.Listed("JSON_QUERY JSON_VALUE JSON_EXTRACT", c.Name):
		c.giveUpIf(c.Given[0] == plan.Null) // a bad path is refused all the same
	case c.Follows(mysql) && c.IsOperator && len(c.Given) == 2 && dialect.Listed("+ - DIV", c.Name) || c.Follows(mysql) && c.Name == "*":
		c.giveUpIf(slices.ContainsFunc(c.Given, isUnsignedNumeral))
	case c.Follows(mysql) && dialect.Listed("UPPER LOWER UCASE LCASE REGEXP* RLIKE", c.Name):
		c.giveUpIf(slices.ContainsFunc(c.Given, func(e *plan.Expr) bool { return e.Type.Kind == types.Binary }))
	case c.Follows(dialect.MySQL) && c.Name == "REPLACE": // only the first gives its collation
		c.Args[1], c.Args[2] = c.withoutCollation(c.Args[1]), c.withoutCollation(c.Args[2])
	case c.Follows(dialect.MySQL) && c.Name == "INSTR": // and here only the text that is searched
		c.Args[1] = c.withoutCollation(c.Args[1])
	case c.Follows(dialect.MySQL) && dialect.Listed("LOCATE POSITION", c.Name):
		c.Args[0] = c.withoutCollation(c.Args[0])
	case c.Follows(dialect.MySQL) && dialect.Listed("MD5 SHA SHA1 SHA2", c.Name):
		const comparingFunctions = "REGEXP* RLIKE GREATEST LEAST LOCATE INSTR POSITION STRCMP FIND_IN_SET"
		c.giveUpIf(typing.IsCallOf(comparingFunctions, c.Given[0].Unlabeled())) // the hash makes it compare bytes
	case c.Follows(dialect.MySQL) && dialect.Listed("IFNULL COALESCE", c.Name):
		isDate := func(e *plan.Expr) bool { return e.Type.Kind.IsTemporal() }
		c.giveUpIf(typing.IsCallOf("JSON_VALUE REGEXP_*", c.Given[0].Unlabeled()) && slices.ContainsFunc(c.Given, isDate)) // one row's text runs into the next
	case c.Follows(dialect.MySQL) && c.Name == "STRCMP":
		c.giveUpIf(slices.ContainsFunc(c.Given, isNoText)) // it then compares in latin1, or as dates
	case c.Follows(dialect.MySQL) && c.Name == "FIND_IN_SET":
		c.giveUpIf(c.Args[0].Collation != nil && c.Args[1].Collation != nil && c.Args[0].Collation != c.Args[1].Collation)
	case c.Follows(dialect.MySQL) && c.Name == "JSON_VALID":
		c.giveUpIf(isNoText(c.Given[0]) && c.Given[0].Type.Kind != types.JSON)
	case c.Follows(dialect.MySQL) && c.Name == "JSON_VALUE":
		c.giveUpIf(c.Given[0] == plan.Null || !c.Given[1].Untyped)
	case c.Follows(dialect.MySQL) && c.Name == "NULLIF":
		_, c.Args[1] = c.ReadInAdvance(c.Args[0], c.Args[1])
		isOther := c.Args[0].Volatility == plan.Immutable && c.Args[0].Type.Kind != types.Integer
		c.giveUpIf(isOther && typing.IsBigintColumn(c.Args[1])) // the constant is then replaced by an integer
	case c.Follows(mariadb) && c.Name == "STR_TO_DATE":
		c.giveUpIf(c.Given[0].Type.Kind == types.JSON)
	case c.Follows(mariadb) && c.Name == "SHA2":
		c.giveUpIf(c.Given[1].Numeral == "")
	case c.Follows(mariadb) && c.Name == "ROUND" && c.has(1):
		c.giveUpIf(typing.IsCast(c.Given[0]) && c.Given[0].Type.Kind == types.Integer) // it provides too few digits
	case c.Follows(mariadb) && dialect.Listed("JSON_*", c.Name):
		c.giveUpIf(slices.ContainsFunc(c.Given, isNumericVariable)) // which it may quote
	}
}

// isBinaryNull reports a function of a bare NULL, which has no character set.
func isBinaryNull(e *plan.Expr) bool { return !typing.IsLiteral(e) && isMadeOfNull(e) }

func isMadeOfNull(e *plan.Expr) bool {
	switch op := e.Op.(type) {
	case plan.Const:
		return op.Value.IsNull()
	case plan.Call, plan.Convert, plan.Relabel:
		return len(e.Args) > 0 && !typing.IsCast(e) && isMadeOfNull(e.Args[0])
	}
	return e.Type.Kind == types.Unknown
}

// typedByNull marks as bytes what MariaDB writes of nothing but bare NULLs.
func (c *Call) typedByNull(result *plan.Expr) *plan.Expr {
	hasType := func(e *plan.Expr) bool { return e.Type.Kind != types.Unknown }
	isListed := c.Follows(mariadb) && dialect.Listed("JSON_ARRAY JSON_ARRAYAGG QUOTE", c.Name)
	if isListed && c.has(0) && !slices.ContainsFunc(c.Given, hasType) {
		return result.Collated(typing.CoercibleBytes)
	}
	return result
}

// vetBytes gives up where it matters that a text has bytes in place of characters, as one made with CHAR(n) has.
func (c *Call) vetBytes() {
	const alikeOnBytes = `CONCAT* GROUP_CONCAT REPLACE REPEAT TRIM LTRIM RTRIM SUBSTRING_INDEX LENGTH OCTET_LENGTH ASCII HEX
		TO_BASE64 MD5 SHA* COALESCE IFNULL NULLIF IF ISNULL COUNT CAST* CONVERT*`
	isMadeWithChar := func(e *plan.Expr) bool { return e.Collation == typing.CoercibleBytes }
	if slices.ContainsFunc(c.Args, isMadeWithChar) && !dialect.Listed(alikeOnBytes, c.Name) {
		c.giveUpIf(typing.AreBytes(c.Args))
	}
	if slices.ContainsFunc(c.Args, typing.IsOfBytes) && !c.IsOperator {
		c.giveUpIf(!dialect.Listed(alikeOnBytes+" FIND_IN_SET STRCMP", c.Name) || dialect.Listed("TRIM SUBSTRING_INDEX REPLACE", c.Name) && c.has(1))
	}
}

func (c *Call) withoutCollation(e *plan.Expr) *plan.Expr {
	if typing.IsLiteral(e) && e.Collation == nil {
		return e
	}
	return c.New(plan.Call{Function: firstOperand, Name: typing.Uncollated}, e.Type, e).Collated(nil)
}

// prepareCounts notes the whole numbers among a call's constants, by which MySQL may size the result in advance.
func (c *Call) prepareCounts() {
	for _, arg := range c.Args {
		if _, isConverted := arg.Op.(plan.Convert); isConverted && arg.Type.Kind == types.Integer {
			c.Prepared(arg)
		}
	}
}

// keepHiddenDigits gives a document all the digits of a quotient or a FLOAT, which MySQL shows nowhere else.
func (c *Call) keepHiddenDigits() {
	for i, arg := range c.Args {
		c.Args[i] = c.InFull(arg)
		if typing.IsSingle(arg) {
			c.Args[i] = c.Coerce(arg, value.FloatType)
		}
	}
}

// isUnsignedNumeral tells a number that only BIGINT UNSIGNED holds, which we take for a decimal.
func isUnsignedNumeral(e *plan.Expr) bool {
	_, err := strconv.ParseUint(e.Numeral, 10, 64)
	return err == nil && e.Type.Kind == types.Decimal
}

// holdsSpelledDate tells a text that is made of a date's literal, cast to text.
func holdsSpelledDate(e *plan.Expr) bool {
	if e.Type.Kind != types.Text {
		return false
	}
	isSpelled := typing.IsCast(e) && e.Args[0].Type.Kind.IsTemporal() && typing.IsLiteral(e)
	return isSpelled || slices.ContainsFunc(e.Args, holdsSpelledDate)
}

// mayKeepItsType tells a string that is spelled as MySQL prints a date, a time or bytes in a document.
func mayKeepItsType(s string) bool {
	_, err := time.Parse(time.DateOnly, s)
	clock, microseconds, _ := strings.Cut(s, ".")
	return err == nil || strings.Count(clock, ":") == 2 && len(microseconds) == 6 || strings.HasPrefix(s, "base64:type")
}

func isComputed(e *plan.Expr) bool { return !typing.IsLiteral(e) || plan.HoldsNull(e) }

func isNoText(e *plan.Expr) bool { return e.Type.Kind != types.Text && e.Type.Kind != types.Unknown }

func isNumericVariable(e *plan.Expr) bool { return typing.IsVariable(e) && e.Type.Kind.IsNumeric() }

// offTheHalf is its argument, unless its hidden digits are exactly a half. A group's running total is rounded after
// each row, so which way such a half goes hangs on the rows before it.
var offTheHalf = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if x := v[0].Decimal(); c.Type.Precision > 0 {
		c.giveUpIf(value.Rescale(x, c.Type.Scale, apd.RoundHalfUp).Cmp(value.Rescale(x, c.Type.Scale, apd.RoundHalfDown)) != 0)
	}
	return v[0]
}}

// within32Bits is its argument, of which MySQL and MariaDB would read only that many bits.
var within32Bits = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	c.giveUpIf(!fits32Bits(v[0].Int))
	return v[0]
}}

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

// mysqlDoubts are the calls whose result, on MySQL or MariaDB, hangs on how an argument is made.
var mysqlDoubts = []doubt{
	{mysql, "DAYNAME MONTHNAME LAST_DAY", func(c *Call) bool { // it is put on today's date
		return c.given(0).Type.Kind == types.Time
	}},
	{mysql, "CONVERT_TZ", func(c *Call) bool {
		return isNoText(c.given(1)) || isNoText(c.given(2))
	}},
	{mysql, "CONVERT_TZ", func(c *Call) bool { // the text is not read where the zone is NULL
		return c.Writing && isText(c.given(0)) && isComputed(c.given(2))
	}},
	{mysql, "UNIX_TIMESTAMP CONVERT_TZ", func(c *Call) bool {
		return isNoText(c.given(0)) && !isTemporal(c.given(0))
	}},
	{mysql, everyName, func(c *Call) bool {
		isArithmetic := c.IsOperator && c.has(1) && slices.Contains([]string{"+", "-", "*", "DIV"}, c.Name)
		return isArithmetic && slices.ContainsFunc(c.Given, isUnsignedNumeral)
	}},
	{mysql, "UPPER LOWER UCASE LCASE REGEXP* RLIKE", func(c *Call) bool {
		return slices.ContainsFunc(c.Given, func(e *plan.Expr) bool { return e.Type.Kind == types.Binary })
	}},

	{dialect.MySQL, everyName, func(c *Call) bool { // a row's value may overwrite the date
		readsRow := func(e *plan.Expr) bool { return e.Volatility > plan.Stable }
		return !c.IsOperator && slices.ContainsFunc(c.Given, holdsSpelledDate) && slices.ContainsFunc(c.Given, readsRow)
	}},
	{dialect.MySQL, "REGEXP_*", (*Call).hasMisfit}, // a number is searched in latin1
	{dialect.MySQL, "REGEXP_INSTR REGEXP_LIKE REGEXP_SUBSTR", func(c *Call) bool { // a position must be an integer
		return c.has(2) && slices.Contains(c.Given, plan.Null)
	}},
	{dialect.MySQL, "REGEXP* RLIKE", func(c *Call) bool { // which it refuses beside a text
		return slices.ContainsFunc(c.Given, isBinaryNull)
	}},
	{dialect.MySQL, "REGEXP_*", func(c *Call) bool { // bad flags are refused even if a later argument is NULL
		return !typing.IsLiteral(c.named("flags", plan.Null))
	}},
	{dialect.MySQL, "JSON_EXTRACT JSON_REMOVE", func(c *Call) bool { // and so is a bad path
		return c.has(2) && slices.ContainsFunc(c.Args[1:], isComputed)
	}},
	{dialect.MySQL, "JSON_CONTAINS_PATH", func(c *Call) bool {
		return c.has(2) && slices.ContainsFunc(c.Args[2:], plan.HoldsNull)
	}},
	{dialect.MySQL, "MD5 SHA SHA1 SHA2", func(c *Call) bool { // the hash makes it compare bytes
		return typing.IsCallOf("REGEXP* RLIKE GREATEST LEAST LOCATE INSTR POSITION STRCMP FIND_IN_SET", c.given(0).Unlabeled())
	}},
	{dialect.MySQL, "IFNULL COALESCE", func(c *Call) bool { // one row's text runs into the next
		return typing.IsCallOf("JSON_VALUE REGEXP_*", c.given(0).Unlabeled()) && slices.ContainsFunc(c.Given, isTemporal)
	}},
	{dialect.MySQL, "STRCMP", func(c *Call) bool { // it then compares in latin1, or as dates
		return slices.ContainsFunc(c.Given, isNoText)
	}},
	{dialect.MySQL, "FIND_IN_SET", func(c *Call) bool {
		return c.Args[0].Collation != nil && c.Args[1].Collation != nil && c.Args[0].Collation != c.Args[1].Collation
	}},
	{dialect.MySQL, "JSON_VALID", func(c *Call) bool {
		return isNoText(c.given(0)) && c.given(0).Type.Kind != types.JSON
	}},
	{dialect.MySQL, "JSON_VALUE", func(c *Call) bool {
		return c.given(0) == plan.Null || !c.given(1).Untyped
	}},

	{mariadb, "INSERT JSON_LENGTH", (*Call).hasMisfit},
	{mariadb, "JSON_*", func(c *Call) bool {
		return c.Writing && c.hasMisfit()
	}},
	{mariadb, "JSON_*", func(c *Call) bool { // which it may quote
		return slices.ContainsFunc(c.Given, isNumericVariable)
	}},
	{mariadb, "JSON_QUERY JSON_VALUE JSON_EXTRACT", func(c *Call) bool { // a bad path is refused all the same
		return c.Writing && c.given(0) == plan.Null
	}},
	{mariadb, "EXTRACT", func(c *Call) bool { // it may count as a length of time
		return c.Writing && c.given(1).Untyped && c.IsNoDate(c.Literal(c.given(1), "a date").Text)
	}},
	{mariadb, "IFNULL", func(c *Call) bool { // that makes a decimal
		return slices.Contains(c.Given, plan.Null) && (c.given(0).Type.Unsigned || c.given(1).Type.Unsigned)
	}},
	{mariadb, "STR_TO_DATE", func(c *Call) bool {
		return c.given(0).Type.Kind == types.JSON
	}},
	{mariadb, "SHA2", func(c *Call) bool {
		return c.given(1).Numeral == ""
	}},
	{mariadb, "ROUND", func(c *Call) bool { // it provides too few digits
		return c.has(1) && typing.IsCast(c.given(0)) && c.given(0).Type.Kind == types.Integer
	}},
}

// adjustMySQLArguments reads some arguments as only MySQL does.
func (c *Call) adjustMySQLArguments() {
	c.settleCharsets()
	switch c.Name {
	case "FROM_UNIXTIME":
		if c.Writing && isText(c.Given[0]) {
			c.Args[0] = c.Coerce(c.Coerce(c.Given[0], value.StrictDecimalType), c.Args[0].Type)
		}
	case "NULLIF":
		_, c.Args[1] = c.ReadInAdvance(c.Args[0], c.Args[1])
		isOther := c.Args[0].Volatility == plan.Immutable && c.Args[0].Type.Kind != types.Integer
		c.giveUpIf(isOther && typing.IsBigintColumn(c.Args[1])) // the constant is then replaced by an integer
	}
	if dialect.Listed("JSON_* CAST*", c.Name) {
		c.keepHiddenDigits()
	}
	if c.Writing {
		c.prepareCounts()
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

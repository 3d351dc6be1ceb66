package builtin

import (
	"slices"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// settleCharsets follows MySQL where the arguments of a call have no equal say in its character set and collation.
func (c *Call) settleCharsets() {
	switch c.Name {
	case "REPLACE", "INSTR", "INSERT", "LPAD", "RPAD", "SUBSTRING_INDEX":
		c.takeCollationOf(0)
	case "REGEXP", "RLIKE", "REGEXP_INSTR", "REGEXP_LIKE", "REGEXP_SUBSTR":
		c.refuseBytesBesideText(c.Given[:2])
	case "REGEXP_REPLACE":
		c.refuseBytesBesideText(c.Given[:3])
		c.dropCollation(2)
	case "LOCATE", "POSITION":
		c.takeCollationOf(1)
	case "TRIM":
		c.takeCollationOf(len(c.Args) - 1)
	}
}

// takeCollationOf lets only the text that a function works on decide the collation.
func (c *Call) takeCollationOf(subject int) {
	for i := range c.Args {
		if i != subject {
			c.dropCollation(i)
		}
	}
}

func (c *Call) dropCollation(position int) {
	if arg := c.Args[position]; typing.BringsCollation(arg) {
		c.Args[position] = c.New(plan.Call{Function: asCharacters, Name: typing.Uncollated}, arg.Type, arg).Collated(nil)
	}
}

var asCharacters = &Function{
	Eval: func(_ *Context, v []value.Value) value.Value {
		if !utf8.ValidString(v[0].Text) {
			panic(fault.NotEmulated("reading bytes that are not UTF-8 as text"))
		}
		return v[0]
	},
}

// refuseBytesBesideText fails a search of a text by a regular expression such as CHAR(10), which has no character set.
func (c *Call) refuseBytesBesideText(texts []*plan.Expr) {
	isBytes := func(e *plan.Expr) bool { return typing.ResultKind(e) == types.Binary }
	isStoredText := func(e *plan.Expr) bool { return isText(e) && e.Column() != nil && e.Column().Table != nil }
	if !slices.ContainsFunc(texts, isBytes) {
		return
	}
	c.giveUpIf(!slices.ContainsFunc(texts, isStoredText)) // the length of a computed text decides
	panic(fault.Reject("Error 3995: A text cannot be used with the character set 'binary' in a call to %s.", c.Name))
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

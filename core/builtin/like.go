package builtin

import (
	"slices"
	"strings"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

var _ = define(&Function{
	Names:     Names{"LIKE": all, "ILIKE": all},
	Kind:      Operator,
	Signature: "(string any, pattern any [, escape any]) boolean",
	Bind: func(c *Call) *plan.Expr {
		tested, escape := c.Args[0], typing.Text("")
		if tested.Type.Kind != types.Text { // padding counts
			tested = c.AsText(tested)
		}
		if c.has(2) {
			escape = c.AsText(c.Args[2])
			c.giveUpIf(c.Follows(tsql) && escape.Width == 1 && c.literal(2) == "") // which it refuses
		} else if c.Text.LikeEscape != 0 {
			escape = typing.Text(string(c.Text.LikeEscape))
		}
		return c.apply(c.function, value.BooleanType, tested, c.AsText(c.Args[1]), escape)
	},
	Eval: like,
})

func like(c *Context, v []value.Value) value.Value {
	tested, pattern, escape := v[0].Text, v[1].Text, v[2].Text
	collation := c.collation()
	if c.Name == "ILIKE" {
		collation |= dialect.IgnoresCase
	}
	if utf8.RuneCountInString(escape) > 1 {
		panic(fault.Reject("The escape of LIKE must be one character."))
	}
	c.giveUpIf(escape == "" && c.Follows(mysql) && strings.Contains(pattern, `\`)) // which may stay the escape
	steps := remember(c, escape+"\x00"+pattern, func() []likeStep { return c.likeSteps(pattern, escape, collation) })
	matches := c.matchSteps(steps, tested, collation)
	if !matches && c.Follows(tsql) { // the text's spaces past those that the pattern ends in do not count
		spaces := len(pattern) - len(strings.TrimRight(pattern, " "))
		end := min(len(strings.TrimRight(tested, " "))+spaces, len(tested))
		matches = c.matchSteps(steps, tested[:end], collation)
	}
	return value.Bool(matches)
}

// likeStep matches one character by its weight. A nil step is %.
type likeStep func(weight rune) bool

func (c *Context) likeSteps(pattern, escape string, collation dialect.Collation) []likeStep {
	var steps []likeStep
	chars := []rune(pattern)
	for i := 0; i < len(chars); i++ {
		switch char := chars[i]; {
		case string(char) == escape:
			i++
			if i == len(chars) || c.Follows(oracle|db2|spark) && !strings.ContainsRune("%_"+escape, chars[i]) {
				panic(fault.NotEmulated("a LIKE pattern with a stray escape character"))
			}
		case char == '%':
			steps = append(steps, nil)
			continue
		case char == '_':
			steps = append(steps, func(rune) bool { return true })
			continue
		case char == '[' && c.Text.LikeClasses:
			length := slices.Index(chars[i:], ']')
			if length < 2 {
				panic(fault.NotEmulated("a LIKE pattern with an open or empty ["))
			}
			steps = append(steps, likeClass(chars[i+1:i+length], collation))
			i += length
			continue
		}
		wanted := value.Weight(chars[i], collation)
		steps = append(steps, func(weight rune) bool { return weight == wanted })
	}
	return steps
}

func likeClass(class []rune, collation dialect.Collation) likeStep {
	negated := class[0] == '^' && len(class) > 1
	if negated {
		class = class[1:]
	}
	return func(weight rune) bool { return inClass(weight, class, collation) != negated }
}

func inClass(weight rune, class []rune, collation dialect.Collation) bool {
	base := value.Weight(weight, collation|dialect.IgnoresAccents)
	for i := 0; i < len(class); i++ {
		low := value.Weight(class[i], collation)
		if i+2 >= len(class) || class[i+1] != '-' {
			if low == weight {
				return true
			}
			continue
		}
		i += 2
		if low <= base && base <= value.Weight(class[i], collation) {
			return true
		}
	}
	return false
}

func (c *Context) matchSteps(steps []likeStep, content string, collation dialect.Collation) bool {
	chars := []rune(content)
	step, at, lastStar, retryAt := 0, 0, -1, 0
	for at < len(chars) {
		switch {
		case step < len(steps) && steps[step] == nil:
			lastStar, retryAt, step = step, at, step+1
		case step < len(steps) && steps[step](value.Weight(chars[at], collation)):
			step, at = step+1, at+1
		case lastStar < 0:
			return false
		default:
			retryAt++
			step, at = lastStar+1, retryAt
			if retryAt%1024 == 0 {
				c.CheckTime()
			}
		}
	}
	return !slices.ContainsFunc(steps[step:], func(step likeStep) bool { return step != nil })
}

var _ = define(&Function{
	Names:     Names{"LIKE": snowflake, "ILIKE": snowflake},
	Signature: "(string text, pattern text [, escape text]) boolean",
	Bind:      func(c *Call) *plan.Expr { return Operate(c.Builder, c.Name, c.Args...) },
})

package builtin

import (
	"strings"
	"unicode/utf8"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// search holds the arguments that the functions of regular expressions share. Each entry takes some, by these names.
type search struct {
	*matcher
	before, subject string // the text up to the position, and from there
	occurrence      int
	group           int // negative if it is not given
	option          value.Value
}

// searching builds a call with all the arguments of a search, and one of the function's own.
func (c *Call) searching(f *Function, t *types.Type, occurrence int, option *plan.Expr) *plan.Expr {
	flags := c.named("flags", typing.Text(""))
	if c.EmptyIsNull {
		flags = c.Coalesce(flags, typing.Text(""))
	}
	return c.apply(f, t, c.Args[0], c.Args[1], flags, c.named("position", typing.Integer(1)),
		c.named("occurrence", typing.Integer(occurrence)), c.named("group", typing.Integer(-1)), option)
}

func bindSearch(c *Call) *plan.Expr {
	return c.searching(c.function, c.resultType(), 1, c.named("end", typing.Integer(0)))
}

func (c *Context) search(v []value.Value) search {
	chars, position := []rune(v[0].Text), v[3].Int
	s := search{
		matcher:    c.matcher(v[1].Text, v[2].Text),
		occurrence: int(min(v[4].Int, value.MaxBytes)),
		group:      int(min(v[5].Int, longestPattern)),
		option:     v[6],
	}
	if position < 1 || s.occurrence < 0 || s.occurrence == 0 && c.Name != "REGEXP_REPLACE" {
		panic(c.rejectOn(postgres|bigquery|oracle, "The position and the occurrence of %s must be positive.", c.Name))
	}
	c.giveUpIf(position > 1 && (s.looksBack || position > int64(len(chars))) || s.group < -1 || s.group > s.groups)
	s.before, s.subject = string(chars[:position-1]), string(chars[position-1:])
	return s
}

// wantedGroup is the number of the group that stands for a match.
func (s search) wantedGroup() int {
	switch {
	case s.Follows(bigquery) && s.groups > 1:
		panic(fault.Reject("Regular expressions passed into extraction functions must not have more than 1 capturing group"))
	case s.group >= 0:
		return s.group
	case s.Follows(spark) && strings.Contains(s.Name, "EXTRACT"):
		s.giveUpIf(s.groups == 0)
		return 1
	case s.options.extracts, s.Follows(bigquery), s.Name == "SUBSTRING":
		return min(s.groups, 1)
	}
	return 0
}

// wanted returns the match of the occurrence, or nil.
func (s search) wanted() match {
	found := s.findAll(s.subject, s.occurrence, s.wantedGroup() > 0)
	if len(found) < s.occurrence {
		return nil
	}
	return found[s.occurrence-1]
}

var matchPart = define(&Function{
	Names:     Names{"REGEXP_LIKE": postgres | dialect.MySQL | oracle | snowflake | spark | db2, "RLIKE": snowflake},
	Signature: "(string text, pattern text [, flags text]) boolean",
	Eval: func(c *Context, v []value.Value) value.Value {
		pattern := v[1].Text
		if c.Follows(snowflake) {
			pattern = "^(" + pattern + ")$"
			c.giveUpIf(strings.Contains(optional(v, 2, value.Null).Text, "m"))
		}
		return value.Bool(c.matcher(pattern, optional(v, 2, value.Null).Text).matches(v[0].Text))
	},
})

var _ = define(&Function{
	Names:     Names{"REGEXP_CONTAINS": bigquery},
	Signature: "(string text, pattern text) boolean",
	Complete:  bigquery,
	Bind:      func(c *Call) *plan.Expr { return c.apply(matchPart, value.BooleanType, c.Args...) },
})

var _ = define(&Function{
	Names:     Names{"REGEXP": all, "RLIKE": all, "~": all, "~*": all, "!~": all, "!~*": all},
	Kind:      Operator,
	Signature: "(string any, pattern any) boolean",
	Bind: func(c *Call) *plan.Expr {
		args := mapped(c.Args, c.AsText)
		if c.Args[0].Type.Padded && c.Follows(postgres) { // padding counts
			args[0] = c.Args[0]
		}
		if strings.HasSuffix(c.Name, "*") {
			args = append(args, typing.Text("i"))
		}
		return c.NotIf(c.Name[0] == '!', c.apply(matchPart, value.BooleanType, args...))
	},
})

// defineSearch adds a function once for each list of the parameters that follow its string and its pattern.
func defineSearch(name, result string, bind func(*Call) *plan.Expr, eval Eval, forms map[dialect.Family]string) {
	for family, parameters := range forms {
		signature := "(string text, pattern text" + parameters + ") " + result
		define(&Function{Names: Names{name: family}, Signature: signature, Bind: bind, Eval: eval})
	}
}

func init() {
	defineSearch("REGEXP_SUBSTR", "text", bindSearch, extractMatch, map[dialect.Family]string{
		postgres | oracle | snowflake | db2: " [, position integer, occurrence integer, flags text, group integer]",
		redshift | dialect.MySQL:            " [, position integer, occurrence integer, flags text]",
		bigquery:                            " [, position integer, occurrence integer]",
		mariadb | spark:                     "",
	})
	defineSearch("REGEXP_EXTRACT", "text", bindSearch, extractMatch, map[dialect.Family]string{
		bigquery: " [, position integer, occurrence integer]",
		spark:    " [, group integer]",
	})
}

var _ = define(&Function{
	Names:     Names{"SUBSTRING": postgres},
	Signature: "(string text FROM pattern text) text",
	Bind:      bindSearch,
	Eval:      extractMatch,
})

func extractMatch(c *Context, v []value.Value) value.Value {
	s := c.search(v)
	found := s.wanted().group(s.subject, s.wantedGroup())
	c.giveUpIf(found.Text == "" && c.Follows(spark) && c.Name == "REGEXP_SUBSTR" && !found.IsNull())
	if found.IsNull() && !c.Follows(redshift|mariadb) && (!c.Follows(spark) || c.Name == "REGEXP_SUBSTR") {
		return found
	}
	return c.String(found.Text)
}

func init() {
	defineSearch("REGEXP_INSTR", "integer", bindSearch, locateMatch, map[dialect.Family]string{
		postgres | oracle | snowflake | db2: " [, position integer, occurrence integer, end integer, flags text, group integer]",
		redshift | dialect.MySQL:            " [, position integer, occurrence integer, end integer, flags text]",
		bigquery:                            " [, position integer, occurrence integer, end integer]",
		mariadb | spark:                     "",
	})
}

func locateMatch(c *Context, v []value.Value) value.Value {
	s := c.search(v)
	c.giveUpIf(s.option.Int != 0 && s.option.Int != 1 || v[1].Text == "")
	if c.Follows(dialect.MySQL | spark) {
		c.giveUpIf(strings.ContainsFunc(v[0].Text, func(char rune) bool { return char > 0xFFFF }))
	}
	found := s.wanted()
	if found == nil || found[2*s.wantedGroup()] < 0 {
		return value.Int(0)
	}
	return value.Int(utf8.RuneCountInString(s.before+s.subject[:found[2*s.wantedGroup()+int(s.option.Int)]]) + 1)
}

func init() {
	defineSearch("REGEXP_COUNT", "integer", bindSearch, countMatches, map[dialect.Family]string{
		posixFlavours | db2: " [, position integer, flags text]",
		spark:               "",
	})
}

func countMatches(c *Context, v []value.Value) value.Value {
	s := c.search(v)
	return value.Int(len(s.findAll(s.subject, -1, false)))
}

func bindAllMatches(c *Call) *plan.Expr {
	return c.asOwnArray(c.searching(c.function, textArray, 1, typing.Integer(0)))
}

func init() {
	defineSearch("REGEXP_EXTRACT_ALL", "array", bindAllMatches, extractMatches, map[dialect.Family]string{
		bigquery:  "",
		spark:     " [, group integer]",
		snowflake: " [, position integer, occurrence integer, flags text, group integer]",
	})
	defineSearch("REGEXP_SUBSTR_ALL", "array", bindAllMatches, extractMatches, map[dialect.Family]string{
		snowflake: " [, position integer, occurrence integer, flags text, group integer]",
	})
}

func extractMatches(c *Context, v []value.Value) value.Value {
	s := c.search(v)
	found := s.findAll(s.subject, -1, s.wantedGroup() > 0)
	return value.List(mapped(found[min(s.occurrence-1, len(found)):], func(one match) value.Value {
		group := one.group(s.subject, s.wantedGroup())
		c.giveUpIf(!c.Follows(spark) && (group.IsNull() || one[0] == one[1]))
		return value.Text(group.Text)
	}))
}

// groupsOf returns a match as PostgreSQL does: an array of its groups, or else of the whole.
func (m *matcher) groupsOf(s string, found match) value.Value {
	var groups []value.Value
	for number := min(m.groups, 1); number <= m.groups; number++ {
		groups = append(groups, found.group(s, number))
	}
	return value.List(groups)
}

var _ = define(&Function{
	Names:     Names{"REGEXP_MATCH": postgres},
	Signature: "(string text, pattern text [, flags text]) array",
	Bind:      gives(textArray),
	Eval: func(c *Context, v []value.Value) value.Value {
		m := c.matcher(v[1].Text, optional(v, 2, value.Null).Text)
		for _, found := range m.find(v[0].Text, 1, true) {
			return m.groupsOf(v[0].Text, found)
		}
		return value.Null
	},
})

var _ = define(&Function{
	Names:     Names{"REGEXP_MATCHES": postgres},
	Kind:      Table,
	Signature: "(string text, pattern text [, flags text]) table()",
	Bind:      gives(rowsOf(types.Field{Type: *textArray})),
	Eval: func(c *Context, v []value.Value) value.Value {
		m, limit := c.matcher(v[1].Text, optional(v, 2, value.Null).Text), 1
		if m.options.isGlobal {
			limit = -1
		}
		found := m.findAll(v[0].Text, limit, true)
		return value.List(mapped(found, func(one match) value.Value { return row(m.groupsOf(v[0].Text, one)) }))
	},
})

var splitByPattern = define(&Function{
	Names:     Names{"REGEXP_SPLIT_TO_ARRAY": postgres, "SPLIT": spark},
	Signature: "(string text, pattern text [, flags text]) array",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(c.has(2) && c.Follows(spark))
		return c.giving(textArray)
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		var parts []value.Value
		s, start := v[0].Text, 0
		for _, found := range c.matcher(v[1].Text, optional(v, 2, value.Null).Text).find(s, -1, false) {
			c.giveUpIf(found[0] == found[1] && c.Follows(spark))
			if found[0] < len(s) && found[1] > start {
				parts, start = append(parts, value.Text(s[start:found[0]])), found[1]
			}
		}
		return value.List(append(parts, value.Text(s[start:])))
	},
})

var _ = define(&Function{
	Names:     Names{"REGEXP_SPLIT_TO_TABLE": postgres},
	Kind:      Table,
	Signature: "(string text, pattern text [, flags text]) table()",
	Bind:      func(c *Call) *plan.Expr { return c.unnested(c.apply(splitByPattern, textArray, c.Args...)) },
})

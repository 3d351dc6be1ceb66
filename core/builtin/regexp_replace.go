package builtin

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/plan/typing"
	"sqlrehearse/core/value"
)

func init() {
	defineSearch("REGEXP_REPLACE", "text", bindReplace, replaceMatches, map[dialect.Family]string{
		postgres:                 ", replacement text [, flags text]",
		oracle | snowflake | db2: " [, replacement text, position integer, occurrence integer, flags text]",
		dialect.MySQL:            ", replacement text [, position integer, occurrence integer, flags text]",
		redshift:                 " [, replacement text, position integer, flags text]",
		spark:                    ", replacement text [, position integer]",
		bigquery | mariadb:       ", replacement text",
	})
	defineSearch("REGEXP_REPLACE", "text", bindReplace, replaceMatches, map[dialect.Family]string{
		postgres: ", replacement text, position integer [, occurrence integer, flags text]",
	})
}

func bindReplace(c *Call) *plan.Expr {
	replacement := c.named("replacement", typing.Text(""))
	switch {
	case c.Follows(postgres):
		c.giveUpIf(c.named("occurrence", nil) != nil && c.has(5) && strings.Contains(c.literal(5), "g"))
		return c.searching(c.function, value.TextType, 1, replacement)
	case c.EmptyIsNull:
		replaced := c.searching(c.function, value.TextType, 0, c.Coalesce(replacement, typing.Text("")))
		return c.If(c.IsNull(c.Args[1]), c.Args[0], replaced)
	}
	return c.searching(c.function, value.TextType, 0, replacement)
}

func replaceMatches(c *Context, v []value.Value) value.Value {
	s := c.search(v)
	c.giveUpIf(s.before != "" && c.Follows(dialect.MySQL)) // its releases differ on what is kept
	parts := s.replacementParts()
	needsGroups := slices.ContainsFunc(parts, func(part replacementPart) bool { return part.group > 0 })
	var found []match
	switch {
	case s.occurrence > 0 && !s.options.isGlobal:
		found = s.findAll(s.subject, s.occurrence, needsGroups)
		found = found[min(s.occurrence-1, len(found)):]
	case s.option.Text == "":
		found = s.find(s.subject, -1, false)
	default:
		found = s.findAll(s.subject, -1, needsGroups)
	}
	var replaced strings.Builder
	end := 0
	for _, one := range found {
		if one[0] == one[1] { // some stop at an empty match, or pass over it
			c.giveUpIf(c.Follows(mariadb) || s.option.Text != "" && c.Follows(snowflake|redshift))
			c.giveUpIf(s.subject == "" && c.Follows(dialect.MySQL))
		}
		replaced.WriteString(s.subject[end:one[0]])
		for _, part := range parts {
			replaced.WriteString(part.literal)
			if part.group >= 0 {
				replaced.WriteString(one.group(s.subject, part.group).Text)
			}
			value.CheckSize(int64(replaced.Len()))
		}
		end = one[1]
	}
	return c.String(s.before + replaced.String() + s.subject[end:])
}

// replacementPart is some text, then the number of a group. That is negative where there is none.
type replacementPart struct {
	literal string
	group   int
}

func (s search) replacementParts() []replacementPart {
	marker := byte('\\')
	if s.Follows(dialect.MySQL | spark | db2) {
		marker = '$'
	}
	var parts []replacementPart
	rest := s.option.Text
	s.giveUpIf(s.Follows(redshift) && strings.Contains(rest, "$"))
	for {
		at := strings.IndexAny(rest, `\`+string(marker))
		if at < 0 {
			return append(parts, replacementPart{literal: rest, group: -1})
		}
		s.giveUpIf(at == len(rest)-1)
		part, next := replacementPart{literal: rest[:at], group: -1}, rest[at+1]
		switch {
		case rest[at] == marker && next >= '0' && next <= '9':
			part.group = int(next - '0')
			s.giveUpIf(part.group > s.groups || part.group == 0 && s.Follows(postgres|oracle) || marker == '$' && s.groups > 9)
		case next == '&' && s.Follows(postgres):
			part.group = 0
		case rest[at] == '\\' && (next == '\\' || next == marker):
			part.literal += string(next)
		default:
			panic(s.notEmulated())
		}
		parts, rest = append(parts, part), rest[at+2:]
	}
}

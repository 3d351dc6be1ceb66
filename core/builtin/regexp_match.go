package builtin

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"sqlrehearse/core/bulky"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/value"
)

// longestPattern is well below the size at which a database finds a pattern too complex.
const longestPattern = 2000

// matcher is a compiled regular expression. It gives up wherever the target's rules might choose another match.
type matcher struct {
	*Context
	translation
	written string
	options matchOptions
	// engine is nil if the expression needs backtracking. Each witness must find the same as the engine.
	engine                             *regexp.Regexp
	witnesses                          []*regexp.Regexp
	backtracking, mirroredBacktracking bulky.Pattern
}

// match has the start and the end of the whole, then of each group, in bytes. Both are negative for an unused group.
type match []int

func (m match) group(s string, number int) value.Value {
	if 2*number >= len(m) || m[2*number] < 0 {
		return value.Null
	}
	return value.Text(s[m[2*number]:m[2*number+1]])
}

func (c *Context) matchOptions(flags string) matchOptions {
	options := matchOptions{ignoresCase: c.ignoresCase(), dotIsAll: c.Follows(postgres | redshift)}
	for _, flag := range flags {
		switch {
		case flag == 'i' || flag == 'c':
			options.ignoresCase = flag == 'i'
		case flag == 'g' && c.Follows(postgres) && dialect.Listed("REGEXP_REPLACE REGEXP_MATCHES", c.Name):
			options.isGlobal = true
		case flag == 'p' && c.Follows(redshift):
			options.looksAround = true
		case flag == 'e' && c.Follows(snowflake|redshift):
			options.extracts = true
		case (flag == 'n' || flag == 'm') && c.Follows(postgres):
			options.byLines, options.dotIsAll = true, false
		case flag == 'm' && !c.Follows(redshift):
			options.byLines = true
		case flag == 'n' && c.Follows(mysql|oracle|db2), flag == 's' && c.Follows(snowflake|db2):
			options.dotIsAll = true
		default:
			panic(fault.NotEmulated("the flag %c of %s", flag, c.Name))
		}
	}
	return options
}

func (c *Context) matcher(pattern, flags string) *matcher {
	return remember(c, flags+"\x00"+pattern, func() *matcher {
		if len(pattern) > longestPattern || pattern == "" && c.Follows(dialect.MySQL|redshift) {
			panic(unknownPattern(pattern))
		}
		m := &matcher{Context: c, written: pattern, options: c.matchOptions(flags)}
		if !c.Follows(bigquery) {
			m.compile()
			return m
		}
		engine, err := regexp.Compile(pattern)
		if err != nil && !strings.Contains(pattern, `\C`) && !strings.Contains(pattern, `\p`) {
			panic(fault.Reject("Cannot parse regular expression: %s", strings.TrimPrefix(err.Error(), "error parsing regexp: ")))
		}
		m.require(err == nil)
		m.engine, m.groups = engine, engine.NumSubexp()
		m.looksBack = strings.Contains(pattern, "^") || strings.Contains(pattern, `\b`)
		return m
	})
}

func (m *matcher) require(isKnown bool) {
	if !isKnown {
		panic(unknownPattern(m.written))
	}
}

func (m *matcher) compile() {
	pattern, hasFlag := strings.CutPrefix(m.written, "(?i)")
	m.require(!hasFlag || m.Follows(perlFlavours|postgres))
	m.options.ignoresCase = m.options.ignoresCase || hasFlag
	m.translation = m.translate(pattern, m.options)
	flags := ""
	if m.options.ignoresCase {
		flags += "i"
	}
	if m.options.byLines {
		flags += "m"
	}
	if m.backtracks {
		var err error
		m.backtracking, err = bulky.Compile(m.source, flags+"u")
		m.require(err == nil)
		if m.hasChoice && m.Follows(posixFlavours) {
			m.mirroredBacktracking, err = bulky.Compile(strings.ReplaceAll(m.mirrored, "(?P<", "(?<"), flags+"u")
			m.require(err == nil)
		}
		return
	}
	compile := func(source string, isLongest bool) *regexp.Regexp {
		engine, err := regexp.Compile("(?" + flags + ":" + source + ")")
		m.require(err == nil)
		if isLongest {
			engine.Longest()
		}
		return engine
	}
	isPOSIX := m.Follows(posixFlavours) && !m.hasLazy
	m.engine = compile(m.source, isPOSIX && m.Follows(postgres))
	if isPOSIX && (m.hasChoice || m.repeatsGroup) {
		m.witnesses = append(m.witnesses, compile(m.mirrored, true))
	}
}

// admit gives up on a text with characters on which the flavours, or their locales, differ.
func (m *matcher) admit(s string) {
	if m.Follows(bigquery) {
		return
	}
	endsLine := strings.HasSuffix(s, "\n") || strings.HasSuffix(s, "\r")
	m.require(!m.hasEnd || !endsLine || m.Follows(postgres|snowflake))
	m.require(!m.options.byLines || !strings.Contains(s, "\r") || m.Follows(postgres|snowflake))
	readsLines := m.hasEnd || m.looksBack || strings.Contains(m.written, ".")
	m.require(!m.Follows(redshift) || !readsLines || !strings.ContainsAny(s, "\r\n"))
	if isPlainASCII(s) {
		return
	}
	isDisputed := func(char rune) bool {
		return char >= utf8.RuneSelf && unicode.In(char, unicode.M, unicode.N, unicode.Z, unicode.C, unicode.Lt, unicode.Pc)
	}
	m.require(!m.hasASCIIClass && (!m.hasClass || !strings.ContainsFunc(s, isDisputed)))
	if m.options.ignoresCase {
		hasSharpS := strings.ContainsAny(m.source, "sSß") && strings.Contains(s+m.source, "ß")
		mayMeetSharpS := hasSharpS && m.Follows(dialect.MySQL|db2) // where it matches ss
		m.require(!m.Follows(spark) && !mayMeetSharpS && !strings.ContainsAny(s, "İıſ\u212a"))
	}
}

func (m *matcher) matches(s string) bool {
	m.admit(s)
	if m.engine == nil {
		return len(m.backtrack(m.backtracking, s, 1)) > 0
	}
	return m.engine.MatchString(s)
}

// find returns up to limit matches, or all if that is negative.
func (m *matcher) find(s string, limit int, needsGroups bool) []match {
	m.admit(s)
	if m.Follows(postgres) { // its first quantifier makes the whole expression greedy or lazy
		m.require(!m.hasLazy || !m.hasGreedy && !m.hasChoice && !m.repeatsGroup)
		m.require(!m.backtracks || !m.repeatsGroup && (!m.hasChoice || !needsGroups))
	}
	m.require(!needsGroups || !m.repeatsCapture || !m.Follows(posixFlavours) && !m.backtracks)
	if m.engine == nil {
		found := m.backtrack(m.backtracking, s, limit)
		if m.mirroredBacktracking != nil {
			isAlike := func(own, other match) bool { return slices.Equal(own[:2], other[:2]) }
			m.require(slices.EqualFunc(found, m.backtrack(m.mirroredBacktracking, s, limit), isAlike))
		}
		return found
	}
	found := mapped(m.engine.FindAllStringSubmatchIndex(s, limit), func(indexes []int) match { return indexes })
	for _, witness := range m.witnesses {
		m.require(slices.EqualFunc(found, witness.FindAllStringSubmatchIndex(s, limit), func(own match, other []int) bool {
			for i, name := range witness.SubexpNames() {
				number, _ := strconv.Atoi(strings.TrimPrefix(name, "g"))
				if (i == 0 || needsGroups) && !slices.Equal(own[2*number:2*number+2], other[2*i:2*i+2]) {
					return false
				}
			}
			return true
		}))
	}
	return found
}

// mayMissEmptyMatch reports whether the target may find an empty match right after another, which Go passes over.
func (m *matcher) mayMissEmptyMatch(found []match) bool {
	isAnchored := strings.HasPrefix(m.source, "^") && !m.hasChoice && !m.options.byLines
	isFilled := func(one match) bool { return one[1] > one[0] }
	if m.engine == nil || m.Follows(bigquery) || isAnchored {
		return false
	}
	return m.engine.MatchString("") && slices.ContainsFunc(found, isFilled)
}

// findAll is find for a caller to whom each match counts.
func (m *matcher) findAll(s string, limit int, needsGroups bool) []match {
	found := m.find(s, limit, needsGroups)
	m.require(limit == 1 || !m.mayMissEmptyMatch(found))
	if m.Follows(spark) && limit != 1 && slices.ContainsFunc(found, func(one match) bool { return one[0] == one[1] }) {
		m.require(!strings.ContainsFunc(s, func(char rune) bool { return char > 0xFFFF })) // Java finds one between its halves
	}
	return found
}

func (m *matcher) backtrack(pattern bulky.Pattern, s string, limit int) []match {
	var offsets []int
	for at := range s + " " {
		offsets = append(offsets, at)
	}
	var found []match
	err := pattern([]rune(s), func(groups []bulky.Group) bool {
		var one match
		for _, group := range groups {
			if group.Start < 0 {
				one = append(one, -1, -1)
			} else {
				one = append(one, offsets[group.Start], offsets[group.End])
			}
		}
		found = append(found, one)
		return len(found) != limit
	})
	m.require(err == nil)
	return found
}

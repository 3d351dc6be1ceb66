package value

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
)

// spellTime returns the text that a date or time converts to when no format is given.
func (c *conversion) spellTime() string {
	switch {
	case c.Ticks(c.from):
		at := c.source.Time()
		return fmt.Sprintf("%s %2s%s", at.Format("Jan _2 2006"), at.Format("3"), at.Format(":04PM"))
	case c.Times.NeedsMask && (c.from.Kind == types.TimestampTZ || !c.hasDefaultFormats()):
		panic(fault.NotEmulated("converting %s to text without a format", Describe(c.from)))
	case c.Times.NeedsMask && c.from.Name == "DATE":
		return strings.ToUpper(c.source.Time().Format("02-Jan-06"))
	case c.Times.NeedsMask:
		seconds := strings.TrimSuffix("05."+strings.Repeat("0", c.from.Precision), ".")
		return strings.ToUpper(c.source.Time().Format("02-Jan-06 03.04." + seconds + " PM"))
	case c.Follows(dialect.Db2) && c.from.Kind == types.Timestamp:
		return strings.NewReplacer(" ", "-", ":", ".").Replace(c.Print(c.source, c.from))
	}
	return c.Print(c.source, c.from)
}

// hasDefaultFormats is false once an Oracle session has set formats of its own.
func (s *Session) hasDefaultFormats() bool { return s.Times.Reads&dialect.NamedMonth != 0 }

// oracleDefault is what the default formats DD-MON-RR and DD-MON-RR HH.MI.SSXFF AM take.
var oracleDefault = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d\d?)[-/., ]?([A-Za-z]{3,9})[-/., ]?(\d{4}|\d\d?)` +
		`( +(\d\d?)[.:](\d\d?)(?:[.:](\d\d?)(?:\.(\d{1,9}))?)? *(?:([AaPp])[Mm])?)?$`)
})

// readOracleTime reads a text by the formats that a session has unless it sets others.
func (c *conversion) readOracleTime(content string) timeText {
	isDate := c.to.Name == "DATE"
	refuse := func(message string) {
		format, function := "DD-MON-RR HH.MI.SSXFF AM", "TO_TIMESTAMP"
		if isDate {
			format, function = "DD-MON-RR", "TO_DATE"
		}
		panic(fault.Reject("%s. Unless the session sets another format, '%.40s' is read as %s. Give its format with %s.",
			message, content, format, function))
	}
	m := oracleDefault().FindStringSubmatch(content)
	isInDigits := span(content, 0, digitChars+"-/.") >= min(len(content), 8) && len(content) >= 6
	switch {
	case !c.hasDefaultFormats():
		panic(fault.NotEmulated("reading '%.40s' by the format that the session has set", content))
	case m == nil && isInDigits && isDate && span(content, 0, digitChars) > 2:
		refuse("ORA-01861: literal does not match format string")
	case m == nil && isInDigits, m != nil && monthNamed(m[2]) == 0:
		refuse("ORA-01843: not a valid month")
	case m == nil:
		panic(fault.NotEmulated("reading '%.40s' by the session's date format", content))
	case m[4] != "" && isDate:
		refuse("ORA-01830: date format picture ends before converting entire input string")
	case m[4] != "" && (atoi(m[5]) < 1 || atoi(m[5]) > 12):
		refuse("ORA-01849: hour must be between 1 and 12")
	}
	read := timeText{year: atoi(m[3]), month: monthNamed(m[2]), day: atoi(m[1]), hasDate: true}
	if len(m[3]) <= 2 {
		read.year = 1950 + (read.year+50)%100
	}
	read.setClock(m[5], m[6], m[7], m[8], m[9])
	if m[9] == "" {
		read.hour %= 12
	}
	if !read.valid() {
		c.refuse(dialect.BadTime)
	}
	return read
}

// readOtherTime reads a text for a database that takes a few fixed forms.
func (c *conversion) readOtherTime(content string) timeText {
	read, ok := c.readKnownForm(content)
	clock := c.takesClock(&read)
	isBad := !ok || read.rest != "" || !read.valid() || !c.accepts(&read) || clock == dialect.Absent
	switch {
	case clock == dialect.Unknown, c.cannotTell(content, &read, ok):
		panic(c.cannotRead(content))
	case isBad:
		c.refuse(dialect.BadTime)
	}
	return read
}

func (c *conversion) cannotRead(content string) *fault.Fault {
	return fault.NotEmulated("reading '%.40s' as a %s", content, Describe(c.to))
}

func (c *conversion) cannotTell(content string, read *timeText, ok bool) bool {
	isWhole := ok && read.rest == ""
	refusesLateHours := c.Follows(dialect.BigQuery | dialect.Spark)
	lacksPart := !read.hasDate
	if c.to.Kind == types.Time {
		lacksPart = !read.hasTime
	}
	switch {
	case !strings.ContainsAny(content, digitChars):
		return c.Follows(dialect.Redshift|dialect.Spark) && dialect.Listed("NOW TODAY TOMORROW YESTERDAY INFINITY -INFINITY", content)
	case !isWhole && c.Times.Reads&dialect.OtherForms != 0:
		return !c.isPlainlyRefused(content)
	case !ok:
		return c.Follows(dialect.Spark) && isSparksOwn(content)
	case read.mayNameZone() && read.hasDate && (c.Follows(dialect.Spark) || c.to.Kind == types.TimestampTZ):
		return true
	case read.second == 60, !refusesLateHours && (read.hour == 24 || read.hour > 24 && !read.hasDate):
		return true
	}
	return lacksPart && !c.Times.DatesAreStrict
}

// isSparksOwn tells the forms that only Spark takes: a year with a sign or of five digits or more, and a T before an hour.
func isSparksOwn(content string) bool {
	yearDigits := span(content, 0, digitChars)
	return yearDigits > 4 && yearDigits < 8 || strings.ContainsAny(content[:1], "T+-")
}

// isPlainlyRefused reports whether a text that we cannot read has a shape that the target's manual does not list.
func (c *conversion) isPlainlyRefused(content string) bool {
	date, _, _ := strings.Cut(content, " ")
	numbers := strings.FieldsFunc(date, func(char rune) bool { return strings.ContainsRune("-/.", char) })
	switch {
	case !isDigits(strings.Join(numbers, "")) || len(numbers) < 2 || c.to.Kind == types.Time:
		return false
	case c.Follows(dialect.Snowflake):
		isISO := len(numbers[0]) == 4 && strings.Contains(date, "-")
		isAmerican := len(numbers) == 3 && len(numbers[0]) <= 2 && strings.Contains(date, "/")
		return len(numbers) == 2 && !strings.Contains(date, ".") || len(numbers) == 3 && !isISO && !isAmerican && len(date) >= 9
	case c.Follows(dialect.Db2):
		return len(numbers) == 3 && len(numbers[0]) == 4 && strings.Contains(date, "/")
	}
	return false
}

func (c *conversion) accepts(read *timeText) bool {
	switch {
	case c.Times.NeedsMask && c.mode == Spelled && !c.Seeding:
		return read.hasTime != (c.to.Name == "DATE") && !strings.Contains(strings.SplitN(c.source.Text, " ", 2)[0], "T")
	case c.Follows(dialect.Snowflake) && read.hasDate && read.hasTime && read.zone == nil && strings.Contains(c.source.Text, "/"):
		return !read.clock.hasHalf && (read.clock.hasSeconds || c.Seeding) // its American form has seconds, and no AM or PM
	case c.Follows(dialect.Db2):
		return read.zone == nil || c.Seeding
	case !c.Times.DatesAreStrict:
		return true
	case c.to.Kind == types.Date:
		return !read.hasTime
	}
	return read.digits <= c.Times.Digits && read.hasDate == (c.to.Kind != types.Time)
}

// dateSpelling is a form of a date that some databases take, and the usual one that means the same.
type dateSpelling struct {
	families       dialect.Family
	pattern, usual string
}

var dateSpellings = []dateSpelling{
	{dialect.Spark, `^(\d{4})$`, "$1-01-01"},
	{dialect.Spark, `^(\d{4}-\d\d?)$`, "$1-01"},
	{dialect.Spark | dialect.Snowflake, `^(\d{4}-\d\d?-\d\d?[T ]\d\d)$`, "$1:00"},
	{dialect.Snowflake, `^[A-Z][a-z]{2}, (\d\d? [A-Za-z]{3} \d{4} )`, "$1"},
	{dialect.Snowflake, `^[A-Z][a-z]{2} ([A-Za-z]{3}) (\d\d) ([\d:]{8} [-+]\d{4}) (\d{4})$`, "$2-$1-$4 $3"},
	{dialect.Db2, `^(\d\d?)\.(\d\d?)\.(\d{4})$`, "$3-$2-$1"},
	{dialect.Db2, `^(\d\d?)\.(\d\d)\.(\d\d)$`, "$1:$2:$3"},
	{dialect.Db2, `^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$`, "$1-$2-$3 $4:$5:$6"},
}

var spellingPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, s := range dateSpellings {
		patterns = append(patterns, regexp.MustCompile(s.pattern))
	}
	return patterns
})

func (c *conversion) readKnownForm(content string) (timeText, bool) {
	read, ok := readTime(content, c.Times.Reads)
	dateEnd := strings.IndexAny(content, " T")
	if read.hasDate && dateEnd > 0 && c.Follows(dialect.Spark) && c.to.Kind == types.Date {
		return readTime(content[:dateEnd], c.Times.Reads) // what follows the date is passed over
	}
	if ok && read.rest == "" {
		return read, true
	}
	for i, s := range dateSpellings {
		if c.Follows(s.families) {
			content = spellingPatterns()[i].ReplaceAllString(content, s.usual)
		}
	}
	return readTime(content, c.Times.Reads)
}

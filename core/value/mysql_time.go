package value

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/types"
)

var mysqlPatterns = sync.OnceValue(func() (patterns struct{ clock, offset *regexp.Regexp }) {
	patterns.clock = regexp.MustCompile(`^(\d\d?):(\d\d?)(?::(\d\d?))?`)
	patterns.offset = regexp.MustCompile(`^(\+14:00|[-+](0\d|1[0-3]):[0-5]\d)$`)
	return patterns
})

// readMySQLTime reads a text as MySQL and MariaDB do. It reports false where that makes NULL of it.
func (c *conversion) readMySQLTime(content string) (timeText, bool) {
	read, ok := c.countFields(c.source.Text)
	isBad := !ok || !read.valid() || !c.takeOffset(&read)
	switch {
	case ok && read.hasZeros(), c.endsOddly(&read), read.heedsZone && (read.year <= 1970 || read.year > 3000):
		panic(c.cannotRead(content))
	case c.to.Kind == types.Time && read.fields == dateFields+1 && read.yearDigits == 4:
		panic(c.cannotRead(content))
	case c.to.Kind == types.Time && !c.holdsTimeOfDay(&read, ok):
		return c.readMySQLClock(content, &read)
	case isBad && c.to.Kind == types.Time && !c.Writing && read.rest != "": // it may be tried again, as a number
		panic(c.cannotRead(content))
	case isBad:
		c.refuseOrNull(content, ok && read.lacksDay())
		return read.timeText, false
	}
	c.vetFields(content, &read)
	c.passOverRest(&read.timeText)
	c.vetCarry(&read.timeText)
	c.roundToMicroseconds(&read.timeText)
	return read.timeText, true
}

// endsOddly reports whether a text has an end that the servers take in some places and not in others.
func (c *conversion) endsOddly(read *countedTime) bool {
	hasBlankAfter := c.source.Text != strings.TrimRight(c.source.Text, blanks)
	switch {
	case c.mayBePacked(read):
		return true
	case !read.hasDate:
		return false
	case hasBlankAfter && c.Follows(dialect.MariaDB):
		return read.hasTime && read.fields < allFields
	case hasBlankAfter && c.to.Kind == types.Time:
		return true
	}
	return read.rest == "" && read.gaps[read.fields-1] == "T"
}

// vetCarry gives up where a column rounds a time with an offset up to the next second. MySQL 8.4 then loses the offset.
func (c *conversion) vetCarry(read *timeText) {
	if !read.heedsZone || c.mode != Store || c.to.Kind == types.Time {
		return
	}
	unit := time.Duration(math.Pow10(9 - min(c.to.Precision, 9)))
	if time.Duration(read.nanos).Round(unit) == time.Second && !read.in(read.zone).Equal(read.in(c.Zone)) {
		const doubt = "MySQL 8.4 loses the offset of '%.40s' as it rounds up to a whole second. Whether other versions do is not known."
		panic(fault.Unsure(doubt, c.source.Text))
	}
}

// roundToMicroseconds is MySQL's first step, which may reach the next day.
func (c *conversion) roundToMicroseconds(read *timeText) {
	const second = int(time.Second)
	if !c.Follows(dialect.MySQL) || read.nanos < second-500 {
		return
	}
	if read.heedsZone || c.to.Kind == types.Time { // the carry may lose the offset, or make 24:00:00
		panic(c.cannotRead(c.source.Text))
	}
	c.lose(tap.Rounded, Describe(c.to)+" keeps less of the time than it was given")
	read.nanos = second
}

// holdsTimeOfDay reports whether a text that is wanted as a time of day is read as a date with one.
func (c *conversion) holdsTimeOfDay(read *countedTime, ok bool) bool {
	if !ok || !read.hasTime || read.yearDigits != 4 {
		return false
	}
	gap := read.gaps[dateFields-1]
	return read.isPacked && read.gaps[0] == "" || strings.Contains(gap, " ") || gap == "T" && c.Follows(dialect.MariaDB)
}

// takeOffset reads the offset that MySQL takes right after the seconds. It reports false for a malformed one.
func (c *conversion) takeOffset(read *countedTime) bool {
	isSigned := strings.HasPrefix(read.rest, "+") || strings.HasPrefix(read.rest, "-")
	if !isSigned || read.fields != allFields || !c.Follows(dialect.MySQL) {
		return true
	}
	if !mysqlPatterns().offset.MatchString(read.rest) || read.rest == "-00:00" {
		return false
	}
	read.zone, read.zoneText, read.heedsZone, read.rest = ZoneNamed(read.rest), read.rest, true, ""
	return true
}

func (c *conversion) refuseOrNull(content string, lacksDay bool) {
	switch {
	case !c.Writing && c.mode != Cast:
		panic(fault.NotEmulated("the zero date that stands in for '%.40s'", content))
	case c.Writing && c.mode == Cast && c.Follows(dialect.MariaDB) && lacksDay:
		panic(fault.NotEmulated("a cast of '%.40s', which MariaDB takes in some places although the month lacks that day,", content))
	}
	c.tolerate(dialect.BadTime, "it is no date")
}

// vetFields tells of numbers that land in fields which they were not meant for.
func (c *conversion) vetFields(content string, read *countedTime) {
	gaps := read.gaps
	isYearLast := read.isPacked && read.yearDigits == 2 && gaps[0] == "." && gaps[2] == "" && read.hasTime
	switch {
	case isYearLast:
		const format = "the year is read first, so it counts as %04d-%02d-%02d"
		c.lose(tap.Altered, fmt.Sprintf(format, read.year, read.month, read.day))
	case read.yearDigits != 4:
		panic(fault.Unsure("The year of '%.40s' is read first. Whether it was meant so is not known.", content))
	case c.to.Kind != types.Date && strings.ContainsAny(gaps[3]+gaps[4], "+-") && read.fields > dateFields+1:
		c.lose(tap.Altered, "an offset that follows no seconds is read as a part of the time")
	case c.to.Kind != types.Date && gaps[2] == "+" && read.hasTime:
		c.lose(tap.Altered, "an offset that follows no time is read as one")
	}
}

// passOverRest deals with what follows a time. A write refuses it, and a query reads on without it.
func (c *conversion) passOverRest(read *timeText) {
	rest := trimBlanks(read.rest)
	half := strings.ToUpper(rest)
	switch {
	case rest == "":
	case strings.Trim(rest, punctuation+blanks) == "":
		panic(c.cannotRead(c.source.Text))
	case c.Writing:
		c.refuse(dialect.BadTime)
	case c.to.Kind == types.Date, half == "AM" && read.hour < 12, half == "PM" && read.hour >= 12:
	case timePatterns().zone.MatchString(rest) && ZoneNamed(rest) != nil:
		read.zone, read.zoneText = ZoneNamed(rest), rest
	default:
		c.lose(tap.Altered, fmt.Sprintf("'%.20s' after the time is not read", rest))
	}
}

// readMySQLClock reads a text that is wanted as a time of day, and is not read as a date with one.
func (c *conversion) readMySQLClock(content string, asDate *countedTime) (timeText, bool) {
	read := timeText{year: 1970, month: 1, day: 1, hasTime: true}
	isWord := !strings.ContainsAny(content, digitChars) && (content == "" || isLetter(content[0]))
	isDate := asDate.yearDigits == 4 && !asDate.isPacked && asDate.gaps[0] != "."
	switch clock := mysqlPatterns().clock.FindStringSubmatch(content); {
	case clock != nil:
		read.setClock(clock[1], clock[2], clock[3], "", "")
		read.rest = content[len(clock[0]):]
		if clock[3] != "" {
			read.readFraction()
		}
		c.vetClock(content, &read)
		c.passOverRest(&read)
		return read, true
	case len(content) == len("hhmmss") && isDigits(content) && c.source.Text == content:
		read.setClock(content[:2], content[2:4], content[4:], "", "")
		c.vetClock(content, &read)
		return read, true
	case isWord && (content != "" || !c.Writing):
		c.refuseOrNull(content, false)
		return read, false
	case c.Writing && strings.ContainsAny(asDate.gaps[0], "-/") && (!asDate.valid() || !asDate.hasTime),
		c.Writing && asDate.gaps[0] == "." && asDate.gaps[1] == "." && !asDate.hasTime:
		c.refuse(dialect.BadTime)
	case isDate && asDate.valid() && (c.Writing || !strings.Contains(content, " ")) && (!asDate.hasTime && asDate.rest == "" || asDate.gaps[dateFields-1] == "T"):
		c.tolerate(dialect.BadTime, "only its year is read, as minutes and seconds")
		read.minute, read.second = asDate.year/100, asDate.year%100
		return read, read.valid()
	}
	panic(c.cannotRead(content))
}

// vetClock gives up on a time past a day, and on a text that MySQL first tries as a date, as it does any long one.
func (c *conversion) vetClock(content string, read *timeText) {
	const long = 12
	written := strings.TrimLeft(c.source.Text, blanks)
	mayBeDate := c.Follows(dialect.MySQL) && len(written) >= long && strings.Contains(written, " ")
	endsInWord := read.rest != "" && isLetter(read.rest[len(read.rest)-1])
	if !read.valid() || strings.HasPrefix(read.rest, ".") || mayBeDate && (!c.Writing || !endsInWord) {
		panic(c.cannotRead(content))
	}
}

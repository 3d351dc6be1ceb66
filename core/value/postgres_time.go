package value

import (
	"math"
	"strconv"
	"strings"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
)

// timeParts is a set of the parts that a text has given.
type timeParts uint16

const (
	hasYear timeParts = 1 << iota
	hasMonth
	hasDay
	hasClock
	hasZone
	hasMeridiem
	hasEra
	hasWeekday
	hasDate = hasYear | hasMonth | hasDay
)

// postgresReader reads a date or time in any of PostgreSQL's forms, under its default DateStyle (month first).
// See "Date/Time Input Interpretation" in its manual.
type postgresReader struct {
	*conversion
	timeText
	given              timeParts
	dayOfYear          int
	meridiem           string
	prefix             string // the T or J before the field in hand
	special            string // epoch, or an infinity
	isBC, hasShortYear bool
	hasMonthName       bool
}

// readPostgresTime returns a special word instead of a time, if the text has one.
func (c *conversion) readPostgresTime(content string) (read timeText, special string) {
	r := postgresReader{conversion: c}
	fields, ok := splitFields(content)
	r.require(ok && len(fields) > 0)
	startsWithDate := len(fields) > 1 && fields[0].kind == dateField &&
		(fields[1].kind == clockField || fields[len(fields)-1].kind == dateField)
	if c.to.Kind == types.Time && !startsWithDate {
		r.setDate(time.Unix(0, 0).UTC())
	}
	for _, f := range fields {
		r.readField(f)
	}
	if r.special != "" {
		r.require(c.to.Kind != types.Time)
		return r.timeText, r.special
	}
	r.require(r.prefix == "" && r.given&hasDate == hasDate && (r.given&hasClock != 0 || c.to.Kind != types.Time))
	r.settle()
	return r.timeText, ""
}

func (r *postgresReader) require(holds bool) {
	if !holds {
		r.refuse(dialect.BadTime)
	}
}

func (r *postgresReader) giveUp() {
	panic(r.cannotRead(r.source.Text))
}

func (r *postgresReader) give(parts timeParts) {
	r.require(r.given&parts == 0)
	r.given |= parts
}

func (r *postgresReader) whole(digits string) int {
	n, err := strconv.ParseInt(digits, 10, 32)
	r.require(err == nil)
	return int(n)
}

func (r *postgresReader) setDate(at time.Time) {
	r.give(hasDate)
	r.year, r.month, r.day = at.Year(), int(at.Month()), at.Day()
	if r.isBC = r.year < 1; r.isBC {
		r.year = 1 - r.year
	}
}

func (r *postgresReader) setClock(at time.Time) {
	r.give(hasClock)
	r.hour, r.minute, r.second, r.nanos = at.Hour(), at.Minute(), at.Second(), at.Nanosecond()
}

func (r *postgresReader) setZone(zone *time.Location, written string) {
	r.give(hasZone)
	r.zone, r.zoneText = zone, written
}

func (r *postgresReader) readField(f field) {
	prefix := r.prefix
	r.prefix = ""
	whole, _, hasPoint := strings.Cut(f.text, ".")
	switch {
	case prefix == "j":
		r.readJulian(f.text)
	case f.kind == clockField:
		r.readClock(f.text)
	case f.kind == signedField:
		r.readOffset(f.text)
	case f.kind == wordField:
		r.readWord(f.text)
	case f.kind == dateField && (prefix != "" || r.given&(hasMonth|hasDay) == hasMonth|hasDay):
		r.readAfterDate(f.text)
	case f.kind == dateField, hasPoint && r.given&hasDate == 0:
		r.readDate(f.text)
	case prefix != "", hasPoint && len(whole) > 2, len(f.text) >= 6 && (r.given&hasDate == 0 || r.given&hasClock == 0):
		r.readRunTogether(f.text)
	case hasPoint:
		r.giveUp()
	default:
		r.readNumber(f.text, r.hasMonthName)
	}
}

// JulianEpoch is the Julian day of the first of January 1970.
const JulianEpoch = 2440588

func (r *postgresReader) readJulian(written string) {
	count, offset, hasOffset := strings.Cut(written, "-")
	days, fraction, hasFraction := strings.Cut(count, ".")
	r.setDate(time.Unix(int64(r.whole(days)-JulianEpoch)*86400, 0).UTC())
	if hasFraction {
		r.setClock(time.UnixMicro(int64(fractionOf(fraction) * Day)).UTC())
	}
	if hasOffset {
		r.readOffset("-" + offset)
	}
}

func fractionOf(digits string) float64 {
	f, _ := strconv.ParseFloat("0."+digits, 64) // without digits it is 0
	return f
}

func (r *postgresReader) readFraction(digits string) {
	r.require(digits == "" || isDigits(digits))
	r.nanos = int(math.RoundToEven(fractionOf(digits)*1e6)) * 1000
}

func (r *postgresReader) readClock(written string) {
	r.give(hasClock)
	clock, fraction, hasFraction := strings.Cut(written, ".")
	parts := strings.Split(clock, ":")
	if len(parts) == 2 && hasFraction {
		parts = append([]string{"0"}, parts...)
	}
	r.require(len(parts) <= 3)
	parts = append(parts, "0")
	r.hour, r.minute, r.second = r.whole(parts[0]), r.whole("0"+parts[1]), r.whole("0"+parts[2])
	r.readFraction(fraction)
	isWithinDay := r.hour <= 24 && (r.hour*3600+r.minute*60+r.second)*1e6+r.nanos/1000 <= Day
	r.require(r.minute < 60 && r.second <= 60 && isWithinDay)
}

func (r *postgresReader) readOffset(written string) {
	if strings.Count(written, ":") > 1 {
		r.giveUp()
	}
	zone := ZoneNamed(written)
	r.require(zone != nil)
	r.setZone(zone, written)
}

// readAfterDate reads 103000-08 or a zone's name.
func (r *postgresReader) readAfterDate(written string) {
	if isLetter(written[0]) {
		r.readZone(written)
		return
	}
	clock, offset, hasOffset := strings.Cut(written, "-")
	r.require(hasOffset)
	r.readOffset("-" + offset)
	r.readRunTogether(clock)
}

func (r *postgresReader) readZone(name string) {
	zone := postgresZone(name)
	switch {
	case zone == nil && isUnknownRegion(name):
		panic(fault.Reject("time zone \"%.40s\" not recognized", strings.ToLower(name)))
	case zone == nil && !strings.ContainsAny(r.source.Text, digitChars):
		r.refuse(dialect.BadTime)
	case zone == nil, r.to.Kind == types.Time && zone.String() != "" && zone != time.UTC:
		r.giveUp()
	}
	r.setZone(zone, name)
}

func (r *postgresReader) readDate(written string) {
	var numbers []string
	hasName := false
	for written != "" {
		written = strings.TrimLeft(written, "+-/_.:")
		end := max(span(written, 0, digitChars), span(written, 0, letterChars))
		r.require(end > 0)
		if isLetter(written[0]) {
			r.give(hasMonth)
			r.month, hasName = monthNamed(written[:end]), true
			r.require(r.month > 0)
		} else {
			numbers = append(numbers, written[:end])
		}
		written = written[min(end+1, len(written)):] // whatever follows a part separates it from the next
	}
	for _, digits := range numbers {
		r.require(r.given&hasDate != hasDate) // a time of day is no part of this field
		r.readNumber(digits, hasName)
	}
	r.require(r.given&hasDate == hasDate)
}

// readNumber takes a number for the part of a date that is due.
func (r *postgresReader) readNumber(digits string, afterName bool) {
	n, given, isLong := r.whole(digits), r.given&hasDate, len(digits) >= 3
	switch {
	case given == hasYear && len(digits) == 3 && n >= 1 && n <= 366:
		r.give(hasMonth | hasDay)
		r.month, r.day, r.dayOfYear = 1, 1, n
	case given == hasDate:
		r.readRunTogether(digits)
	case given == 0 && isLong, given == hasMonth && afterName && isLong, given == hasMonth|hasDay:
		r.give(hasYear)
		r.year, r.hasShortYear = n, !isLong
	case given&hasMonth == 0:
		r.give(hasMonth)
		r.month = n
	default:
		r.give(hasDay)
		r.day = n
	}
}

// readRunTogether reads 20260131, 103000 or 1030.
func (r *postgresReader) readRunTogether(written string) {
	digits, fraction, hasFraction := strings.Cut(written, ".")
	size := len(digits)
	if !hasFraction && r.given&hasDate != hasDate && size >= 6 {
		r.give(hasDate)
		r.year, r.month, r.day = r.whole(digits[:size-4]), r.whole(digits[size-4:size-2]), r.whole(digits[size-2:])
		r.hasShortYear = size == 6
		return
	}
	r.require(size == 4 || size == 6)
	r.give(hasClock)
	r.hour, r.minute, r.second = r.whole(digits[:2]), r.whole(digits[2:4]), r.whole("0"+digits[4:])
	r.readFraction(fraction)
	if r.hour > 23 || r.minute > 59 || r.second > 59 {
		r.giveUp()
	}
}

func (r *postgresReader) readWord(written string) {
	switch word := strings.ToLower(written); word {
	case "at", "on":
	case "t":
		r.require(r.given&hasDate == hasDate)
		r.prefix = word
	case "j", "jd", "julian":
		r.prefix = "j"
	case "am", "pm":
		r.give(hasMeridiem)
		r.meridiem = word
	case "ad", "bc":
		r.give(hasEra)
		r.isBC = word == "bc"
	case "epoch", "infinity", "-infinity":
		r.require(r.special == "")
		r.special = word
	case "allballs":
		r.setClock(time.Time{})
		r.setZone(time.UTC, "UTC")
	case "today", "tomorrow", "yesterday":
		r.ClockRead = true
		r.setDate(Wall(r.Now.In(r.Zone)).AddDate(0, 0, map[string]int{"tomorrow": 1, "yesterday": -1}[word]))
	default:
		r.readName(written)
	}
}

func (r *postgresReader) readName(word string) {
	month := monthNamed(word)
	switch {
	case month > 0 && r.given&(hasMonth|hasDay) == hasMonth && !r.hasMonthName: // the number before it was the day
		r.give(hasDay)
		r.day, r.month, r.hasMonthName = r.month, month, true
	case month > 0:
		r.give(hasMonth)
		r.month, r.hasMonthName = month, true
	case isWeekday(word):
		r.give(hasWeekday)
	default:
		r.readZone(word)
	}
}

// settle applies the era and the half of the day, and checks the date.
func (r *postgresReader) settle() {
	r.require(r.year > 0 || r.hasShortYear && !r.isBC)
	switch {
	case r.isBC:
		r.year = 1 - r.year
	case r.hasShortYear:
		r.year = 1970 + (r.year+30)%100
	}
	r.require(r.month >= 1 && r.month <= 12 && r.day >= 1 && r.day <= DaysIn(r.year, time.Month(r.month)))
	r.day = max(r.day, r.dayOfYear)
	if r.meridiem != "" {
		r.require(r.hour <= 12)
		r.hour %= 12
	}
	if r.meridiem == "pm" {
		r.hour += 12
	}
	if abbreviatedZone(r.zoneText) != nil {
		r.zone = offsetAt(r.in(time.UTC), r.zone)
	}
	if r.hour*3600+r.minute*60+r.second+r.nanos/1e9 >= 86400 && r.to.Kind < types.Timestamp {
		r.giveUp()
	}
}

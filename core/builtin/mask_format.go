package builtin

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// formatByMask takes a moment or an interval, a mask and perhaps a zone.
var formatByMask = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	t, parts := c.Args[0].Type, c.mask(v[1].Text)
	if !v[0].IsFinite() || v[1].Text == "" && c.Follows(postgres|mysql) {
		return value.Null
	}
	var out strings.Builder
	for _, part := range parts {
		switch {
		case part.part == "":
			out.WriteString(part.text)
		case t.Kind == types.Interval:
			out.WriteString(c.formatIntervalPart(part, v[0].Interval()))
		case t.Kind == types.Time && !part.isOfClock(), t.Kind == types.Date && part.isOfClock() && c.Follows(bigquery):
			panic(c.notEmulated())
		default:
			out.WriteString(c.formatPart(part, c.zoned(v, 2), t))
		}
	}
	return c.String(out.String())
}}

func (p maskPart) isOfClock() bool {
	return dialect.Listed("HOUR HOUR12 MINUTE SECOND SECONDS DAYSECOND FRACTION MERIDIEM", p.part)
}

func (p maskPart) isOfZone() bool { return dialect.Listed("ZONE* OFFSET SHORTOFFSET", p.part) }

func (c *Context) refuseLackingPart(p maskPart, t *types.Type) {
	if c.Follows(oracle) && (p.part == "FRACTION" && t.Name == "DATE" || p.isOfZone() && t.Kind != types.TimestampTZ) {
		panic(fault.Reject("ORA-01821: date format not recognized. A %s has no %s.", t.Name, p.text))
	}
}

func (c *Context) formatPart(p maskPart, at time.Time, t *types.Type) string {
	c.refuseLackingPart(p, t)
	if p.isOfZone() {
		return c.formatZone(p, at, t)
	}
	switch p.part {
	case "FX":
		return ""
	case "MONTHNAME":
		return c.formatName(p, at.Month().String())
	case "DAYNAME":
		return c.formatName(p, at.Weekday().String())
	case "ROMANMONTH":
		return c.formatName(p, strings.Fields("I II III IV V VI VII VIII IX X XI XII")[at.Month()-1])
	case "MERIDIEM":
		return c.formatInitials(p, at.Format("PM"))
	case "ERA":
		return c.formatInitials(p, map[bool]string{true: "AD", false: "BC"}[at.Year() > 0])
	case "COMMAYEAR":
		year := eraYear(at.Year())
		return fmt.Sprintf("%d,%03d", year/1000, year%1000)
	case "SIGNEDYEAR":
		return at.Format(" 2006")
	case "FRACTION":
		if p.width == 0 {
			p.width = t.Precision
		}
		return fmt.Sprintf("%09d", at.Nanosecond())[:min(p.width, 9)]
	case "SECONDS":
		if p.width == 0 {
			return at.Format("05.999999999")
		}
		return at.Format("05." + strings.Repeat("0", p.width))
	}
	return p.number(p.valueAt(at))
}

// eraYear counts backwards before the year 1.
func eraYear(year int) int { return max(year, 1-year) }

func (p maskPart) valueAt(at time.Time) int64 {
	part, isShort := strings.CutPrefix(p.part, "SHORT")
	n := wholePart(part, at)
	if part == "YEAR" || part == "ISOYEAR" {
		n = max(n, -n)
	}
	if isShort {
		n %= []int64{1: 10, 100, 1000}[p.width]
	}
	return n
}

func (p maskPart) number(n int64) string {
	digits := strconv.FormatInt(max(n, -n), 10)
	digits = strings.Repeat(p.pad, max(p.width-len(digits), 0)) + digits
	if n < 0 {
		digits = "-" + digits
	}
	if p.ordinal == "" {
		return digits
	}
	return digits + inCaseOf(p.ordinal, ordinalSuffix(digits))
}

func ordinalSuffix(digits string) string {
	last := digits[len(digits)-1]
	if last < '1' || last > '3' || strings.HasSuffix(digits[:len(digits)-1], "1") {
		return "th"
	}
	return []string{"st", "nd", "rd"}[last-'1']
}

func (c *Context) formatName(p maskPart, name string) string {
	if p.width == 3 {
		name = name[:3]
	}
	name += strings.Repeat(p.pad, max(p.width-len(name), 0))
	if c.takesWords() {
		return inCaseOf(p.text, name)
	}
	return name
}

func (c *Context) formatInitials(p maskPart, initials string) string {
	switch {
	case strings.Contains(p.text, "."):
		initials = initials[:1] + "." + initials[1:] + "."
	case p.text == "P":
		return strings.ToLower(initials)
	}
	return c.formatName(p, initials)
}

func (c *Context) formatZone(p maskPart, at time.Time, t *types.Type) string {
	name, offset := at.Zone()
	isZoned := t.Kind == types.TimestampTZ
	switch {
	case p.part == "ZONENAME" && c.Follows(postgres) && !isZoned:
		return ""
	case p.part == "ZONENAME" && c.Follows(postgres) && name != "":
		return inCaseOf(p.text, name)
	case !isZoned && !c.Follows(postgres), p.part == "ZONENAME" && (at.Location() != time.UTC || c.Follows(oracle)):
		panic(fault.NotEmulated("%s in the format of %s", p.text, c.Name))
	case p.part == "ZONENAME":
		return name
	case offset == 0 && (strings.HasPrefix(p.text, "X") || p.text == "ZZZZZ"):
		return "Z"
	case offset == 0 && c.Follows(snowflake):
		panic(fault.NotEmulated("the offset of UTC in the format of %s", c.Name))
	case p.part == "ZONEHOUR", p.part == "SHORTOFFSET" && offset%3600 == 0:
		return at.Format("-07:00")[:3]
	case p.part == "ZONEMINUTE":
		return at.Format("-07:00")[4:]
	case p.width == 4, p.part == "SHORTOFFSET" && c.Follows(spark):
		return at.Format("-0700")
	}
	return at.Format("-07:00")
}

func (c *Context) formatIntervalPart(p maskPart, i value.Interval) string {
	n, known := intervalPart(p.part, i)
	switch {
	case i.Months < 0 || i.Days < 0 || i.Micros < 0:
	case p.part == "FRACTION":
		return fmt.Sprintf("%06d", i.Micros%value.Second)[:p.width]
	case p.part == "HOUR12":
		return p.number((i.Micros/value.Hour+11)%12 + 1)
	case known && dialect.Listed("YEAR MONTH DAY HOUR MINUTE SECOND", p.part):
		return p.number(n)
	}
	panic(fault.NotEmulated("%s of this interval", p.text))
}

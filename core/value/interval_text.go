package value

import (
	"cmp"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
)

func (c *conversion) toInterval() Value {
	switch {
	case c.source.Kind == types.Interval:
		return c.source
	case c.from.Kind == types.Time && c.Follows(dialect.Postgres):
		return Span(Interval{Micros: c.source.Time().UnixMicro()})
	}
	return Span(c.readInterval(c.text(), "", ""))
}

// ReadInterval reads the text of INTERVAL '...' first TO last. The last unit may have digits, as in SECOND(3).
func (s *Session) ReadInterval(written, first, last string) Interval {
	c := conversion{Session: s, source: Text(written), from: TextType, to: IntervalType, mode: Spelled}
	last, digits, hasDigits := strings.Cut(strings.TrimSuffix(last, ")"), "(")
	unsigned, isNegative := strings.CutPrefix(trimBlanks(written), "-")
	if s.Follows(dialect.Postgres | dialect.BigQuery) { // elsewhere a sign is that of all the fields
		unsigned, isNegative = written, false
	}
	read := c.readInterval(unsigned, first, last)
	cut := read
	if last != "SECOND" {
		cut = read.CutTo(last)
	}
	if hasDigits && last == "SECOND" {
		unit := int64(math.Pow10(max(6-atoi(digits), 0)))
		cut.Micros = (cut.Micros + int64(cmp.Compare(cut.Micros, 0))*unit/2) / unit * unit
	}
	if !s.Follows(dialect.Postgres) && (cut != read || !hasStandardFields(unsigned, first, last)) {
		panic(fault.NotEmulated("the interval '%.40s'", written))
	}
	if isNegative {
		return cut.Negated()
	}
	return cut
}

// hasStandardFields reports whether a text has one number for each unit from the first to the last.
func hasStandardFields(written, first, last string) bool {
	order := strings.Fields("YEAR MONTH DAY HOUR MINUTE SECOND")
	numbers := strings.FieldsFunc(written, func(char rune) bool { return strings.ContainsRune(" :+-", char) })
	return len(numbers) == slices.Index(order, last)-slices.Index(order, first)+1 && !strings.ContainsAny(written, letterChars)
}

// CutTo drops what is less than a unit.
func (i Interval) CutTo(unit string) Interval {
	_, size := UnitNamed(unit)
	switch {
	case size.Months > 0:
		return Interval{Months: i.Months / size.Months * size.Months}
	case size.Days > 0:
		i.Micros = 0
	case size.Micros > 0:
		i.Micros -= i.Micros % size.Micros
	}
	return i
}

// intervalReader reads an interval as PostgreSQL does. The others' forms are among its own.
type intervalReader struct {
	*conversion
	years, months, days, micros int64
	seen                        []string
}

func (c *conversion) readInterval(written, first, last string) Interval {
	r := intervalReader{conversion: c}
	if strings.HasPrefix(written, "P") {
		r.readISO(written)
	} else {
		r.readFields(written, first == "MINUTE" && last == "SECOND", cmp.Or(last, "SECOND"))
	}
	r.add(&r.months, r.years, 12)
	return Interval{Months: r.months, Days: r.days, Micros: r.micros}
}

func (r *intervalReader) require(holds bool) {
	switch {
	case holds:
	case r.Follows(dialect.Postgres) && r.source.Text != "" && strings.Trim(r.source.Text, digitChars+".-") == "":
		panic(fault.NotEmulated("the interval '%.40s'", r.source.Text))
	case r.Follows(dialect.Postgres) || !strings.ContainsAny(r.source.Text, digitChars):
		r.refuse(dialect.BadTime)
	default:
		panic(fault.NotEmulated("the interval '%.40s'", r.source.Text))
	}
}

// add adds count times size to a total. All but the microseconds have 32 bits.
func (r *intervalReader) add(total *int64, count, size int64) {
	bits := 31
	if total == &r.micros {
		bits = 63
	}
	fits := func(n *big.Int) bool { return n.BitLen() <= bits || new(big.Int).Not(n).BitLen() <= bits }
	sum := new(big.Int).Mul(big.NewInt(count), big.NewInt(size))
	r.require(fits(sum))
	r.require(fits(sum.Add(sum, big.NewInt(*total))))
	*total = sum.Int64()
}

// addUnits adds a count of a unit, whose fraction spills into the smaller ones.
func (r *intervalReader) addUnits(count int64, fraction float64, size Interval) {
	switch {
	case size.Months >= 12:
		r.add(&r.years, count, size.Months/12)
		r.add(&r.months, int64(math.RoundToEven(fraction*float64(size.Months))), 1)
	case size.Micros == 0:
		r.add(&r.months, count, size.Months)
		r.add(&r.days, count, size.Days)
		days, rest := math.Modf(fraction * float64(size.Months*30+size.Days))
		r.add(&r.days, int64(days), 1)
		r.addUnits(0, rest, Interval{Micros: Day})
	default:
		r.add(&r.micros, count, size.Micros)
		micros, rest := math.Modf(fraction * float64(size.Micros))
		r.add(&r.micros, int64(micros+math.RoundToEven(rest)), 1)
	}
}

func (r *intervalReader) once(units ...string) {
	for _, unit := range units {
		r.require(!slices.Contains(r.seen, unit))
	}
	r.seen = append(r.seen, units...)
}

// readFields goes backwards, since a unit follows its number.
func (r *intervalReader) readFields(written string, clockIsMinutes bool, unit string) {
	fields, ok := splitFields(written)
	r.require(ok)
	isAgo := false
	for _, f := range slices.Backward(fields) {
		switch {
		case strings.EqualFold(f.text, "ago"):
			isAgo, unit = true, ""
		case f.kind == wordField:
			unit = r.unitNamed(f.text)
		case strings.Contains(f.text, ":"):
			r.readClock(f.text, clockIsMinutes)
			unit = "DAY"
		default:
			unit = r.readCount(f.text, unit)
		}
	}
	r.require(len(r.seen) > 0)
	if isAgo {
		for _, total := range []*int64{&r.years, &r.months, &r.days, &r.micros} {
			count := *total
			*total = 0
			r.add(total, count, -1)
		}
	}
}

func (r *intervalReader) unitNamed(word string) string {
	name, size := r.UnitNamed(word)
	r.require(size != Interval{} && (name != "QUARTER" || !r.Follows(dialect.Postgres)))
	return name
}

func (r *intervalReader) whole(digits string) int64 {
	n, err := strconv.ParseInt(digits, 10, 64)
	r.require(err == nil)
	return n
}

// split returns a numeral's whole part and its fraction, both with its sign.
func (r *intervalReader) split(numeral string) (int64, float64) {
	whole, digits, _ := strings.Cut(numeral, ".")
	r.require(digits == "" || isDigits(digits))
	fraction := fractionOf(digits)
	if strings.HasPrefix(whole, "-") {
		fraction = -fraction
	}
	if (whole == "" || whole == "-") && digits != "" {
		return 0, fraction
	}
	return r.whole(whole), fraction
}

// readCount returns the unit of a number before this one that names none.
func (r *intervalReader) readCount(written, unit string) string {
	if at := strings.LastIndex(written, "-"); at > 0 { // years and months
		months := r.whole(written[at+1:])
		r.require(months < 12)
		if written[0] == '-' {
			months = -months
		}
		r.once("MONTH")
		r.add(&r.months, r.whole(written[:at]), 12)
		r.add(&r.months, months, 1)
		return "MONTH"
	}
	count, fraction := r.split(written)
	_, size := UnitNamed(unit)
	r.require(size != Interval{})
	r.once(unit)
	r.addUnits(count, fraction, size)
	if unit == "SECOND" && fraction != 0 {
		r.once("MILLISECOND", "MICROSECOND")
	}
	if unit == "HOUR" {
		return "DAY"
	}
	return unit
}

func (r *intervalReader) readClock(written string, isMinutes bool) {
	r.once("HOUR", "MINUTE", "SECOND", "MILLISECOND", "MICROSECOND")
	parts := strings.Split(strings.TrimLeft(written, "+-"), ":")
	if len(parts) == 2 && (isMinutes || strings.Contains(parts[1], ".")) {
		parts = append([]string{"0"}, parts...)
	}
	r.require(len(parts) <= 3)
	parts = append(parts, "0")
	minutes := r.whole("0" + parts[1])
	seconds, fraction := r.split("0" + parts[2])
	r.require(minutes < 60 && seconds <= 60)
	r.micros = int64(math.RoundToEven(fraction*Second)) + (minutes*60+seconds)*Second
	r.add(&r.micros, r.whole(parts[0]), 3600*Second)
	if written[0] == '-' {
		r.micros = -r.micros
	}
}

var isoIntervalPart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(-?[\d.]+)([YMWDHS])`) })

// readISO reads P1Y2M3DT4H5M6S.
func (r *intervalReader) readISO(written string) {
	date, clock, _ := strings.Cut(written[1:], "T")
	r.require(len(written) > 1)
	for i, rest := range []string{date, clock} {
		for rest != "" {
			part := isoIntervalPart().FindStringSubmatch(rest)
			if part == nil || len(part[1]) > 15 {
				panic(fault.NotEmulated("the interval '%.40s'", written))
			}
			r.require(strings.Contains([]string{"YMWD", "HMS"}[i], part[2]))
			_, size := UnitNamed(strings.Replace(part[2], "M", []string{"MONTH", "MINUTE"}[i], 1))
			count, fraction := r.split(part[1])
			r.addUnits(count, fraction, size)
			rest = rest[len(part[0]):]
		}
	}
}

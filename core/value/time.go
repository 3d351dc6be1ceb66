package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/types"
)

// Local returns a date or time in the zone whose clock the target shows it by.
func (s *Session) Local(v Value, t *types.Type) time.Time {
	if t.Kind == types.TimestampTZ && !t.KeepsOffset {
		return v.Time().In(s.Zone)
	}
	return v.Time()
}

// Midnight returns the start of a wall-clock time's day.
func Midnight(wall time.Time) time.Time { return wall.Truncate(24 * time.Hour) }

// TickEpoch is the DATETIME that the number 0 stands for.
var TickEpoch = time.Date(1900, 1, 1, 0, 0, 0, 0, time.UTC)

// Ticks reports whether the type is the old DATETIME, which counts in 300ths of a second.
func (s *Session) Ticks(t *types.Type) bool {
	return s.Follows(dialect.Transact) && t.Kind == types.Timestamp && strings.HasSuffix(t.Name, "DATETIME")
}

func (c *conversion) toTime() Value {
	source := c.source
	switch {
	case source.Kind == types.Timestamp && !source.IsFinite() && c.to.Kind != types.Time:
		return source
	case source.Kind == types.Timestamp:
		return c.fitted(c.retype())
	case source.Kind.IsNumeric() && c.Ticks(c.to) && math.Abs(source.Real()) < 3e6:
		return c.fitted(Interval{Days: 1}.Times(source.Real()).AddTo(TickEpoch))
	case source.Kind == types.Integer && c.mode == Cast && c.Follows(dialect.Snowflake) && c.to.Kind == types.Timestamp && max(source.Int, -source.Int) < 3e10:
		return c.fitted(time.Unix(source.Int, 0).UTC())
	case source.Kind == types.Interval && c.to.Kind == types.Time && c.Follows(dialect.Postgres):
		return c.fitted(time.UnixMicro(source.Interval().Micros % Day).UTC())
	case source.Kind == types.Binary && c.Follows(dialect.Transact):
		return c.fitted(c.timeFromBytes())
	}
	return c.textToTime(c.trimmed())
}

// retype returns a date or time as another of those types shows it.
func (c *conversion) retype() time.Time {
	switch {
	case c.from.Kind == types.Time && c.to.Kind > types.Time && c.Follows(dialect.Transact):
		return c.source.Time().AddDate(-70, 0, 0)
	case c.from.Kind == types.Time && c.to.Kind != types.Time, c.from.Kind == types.Date && c.to.Kind == types.Time:
		panic(c.notEmulated())
	case c.to.Kind != types.TimestampTZ:
		return Wall(c.Local(c.source, c.from))
	case c.from.Kind == types.TimestampTZ:
		return c.Local(c.source, c.from)
	}
	return c.Place(c.source.Time(), c.assumedZone())
}

func (c *conversion) fitted(moment time.Time) Value {
	fitted := c.fitTime(moment)
	if !fitted.Equal(moment) {
		c.lose(tap.Rounded, Describe(c.to)+" keeps less of the time than it was given")
	}
	if c.to.Kind == types.Time && fitted.Day() != moment.Day() && c.Follows(dialect.MySQL) {
		panic(fault.NotEmulated("a time of day that is rounded to 24:00:00"))
	}
	if c.to.Kind == types.Time {
		fitted = time.Unix(0, 0).UTC().Add(fitted.Sub(Midnight(fitted)))
	}
	c.checkRange(fitted)
	return Time(fitted)
}

func (c *conversion) checkRange(moment time.Time) {
	year, lastYear := moment.UTC().Year(), 294276
	if c.to.Kind == types.Date {
		lastYear = 5874897
	}
	switch {
	case year >= 1 && year <= 9999:
	case c.Follows(dialect.Postgres) && moment.Unix() >= -JulianEpoch*86400 && year <= lastYear:
	case c.mode == Operand && c.from.Kind == types.Date: // it may only be compared
		panic(fault.NotEmulated("a date outside the range of a timestamp"))
	case c.Follows(dialect.Postgres):
		c.refuse(dialect.BadTime)
	case c.Follows(dialect.BigQuery | dialect.Transact | dialect.Db2):
		c.refuse(dialect.OutOfRange)
	default:
		panic(fault.NotEmulated("a date outside the years 1 to 9999"))
	}
}

// assumedZone is the zone of a time that names none.
func (c *conversion) assumedZone() *time.Location {
	if c.Follows(dialect.Transact) {
		return time.UTC
	}
	return c.Zone
}

const halfTick = time.Second / 600

var lastSmallDatetime = time.Date(2079, 6, 6, 23, 59, 29, 0, time.UTC)

func (c *conversion) fitTime(moment time.Time) time.Time {
	unit := time.Duration(math.Pow10(9 - min(c.to.Precision, 9)))
	switch {
	case c.to.Kind == types.Date:
		return Midnight(moment)
	case c.Ticks(c.to) && moment.Year() < 1753,
		c.Ticks(c.to) && c.to.Precision == 0 && (moment.Year() < 1900 || moment.After(lastSmallDatetime)),
		c.Typing == dialect.TextIsGuessed && c.mode == Store && c.to.Name == "TIMESTAMP" && (moment.Unix() < 1 || moment.Unix() > math.MaxInt32):
		c.refuse(dialect.OutOfRange)
	case c.Ticks(c.to) && c.to.Precision == 0:
		return moment.Add(halfTick).Round(time.Minute) // it is a DATETIME first
	case c.Ticks(c.to):
		ticks := math.Round(float64(moment.Nanosecond()) * 300 / 1e9)
		return moment.Truncate(time.Second).Add(time.Duration(math.Round(ticks*10/3)) * time.Millisecond)
	case c.Times.CutsFractions || c.to.Name == "DATE", c.Follows(dialect.Transact) && moment.Round(unit).Year() > 9999:
		return moment.Truncate(unit)
	}
	return moment.Round(unit)
}

func (c *conversion) textToTime(content string) Value {
	count, err := strconv.ParseInt(content, 10, 64)
	var read timeText
	special, ok := "", true
	switch {
	case err == nil && c.Times.Reads&dialect.Epoch != 0:
		if c.to.Kind == types.Date && len(content) == 8 {
			c.lose(tap.Altered, "a text of digits counts the seconds since 1970")
		}
		return c.fitted(FromEpoch(count))
	case content == "" && c.Text.BlankIsZero:
		c.lose(tap.Altered, "empty text counts as the first day of 1900")
		return c.fitted(TickEpoch)
	case strings.EqualFold(content, "now") && c.Follows(dialect.Postgres|dialect.Redshift):
		c.ClockRead = true
		return c.As(Time(c.Now), InstantType, c.to)
	case strings.EqualFold(content, "epoch") && c.Follows(dialect.Redshift|dialect.Spark):
		special = "epoch"
	case c.Follows(dialect.Postgres), c.Follows(dialect.Redshift) && c.readsAsPostgres(content):
		read, special = c.readPostgresTime(content)
	case c.Times.NeedsMask && c.mode != Spelled && strings.ContainsAny(content, digitChars) && !c.isSeededAsISO(content):
		read = c.readOracleTime(content)
	case c.Typing == dialect.TextIsGuessed:
		read, ok = c.readMySQLTime(content)
	case c.Follows(dialect.Transact):
		read = c.readTransactTime(content)
	default:
		read = c.readOtherTime(content)
	}
	switch {
	case !ok:
		return Null
	case special == "epoch":
		return c.fitted(time.Unix(0, 0).UTC())
	case special != "":
		infinity, _ := c.readNonFinite(special)
		return Value{Kind: types.Timestamp, Float: infinity}
	case read.zone != nil:
		return c.fitted(c.applyZone(&read))
	case c.to.Kind == types.TimestampTZ:
		return c.fitted(c.Place(read.in(time.UTC), c.assumedZone()))
	}
	return c.fitted(read.in(time.UTC))
}

// readsAsPostgres reports whether PostgreSQL reads a text as an ordinary time with a year of four digits.
// Redshift, which descends from it, then does too.
func (c *conversion) readsAsPostgres(content string) bool {
	var read timeText
	failed := fault.Catch(func() { read, _ = c.readPostgresTime(content) })
	return failed == nil && read.year >= 1000 && strings.Contains(content, strconv.Itoa(read.year))
}

// isSeededAsISO reports whether the set-up writes a date with the year first, which its session must then take.
func (c *conversion) isSeededAsISO(content string) bool {
	return c.Seeding && span(content, 0, digitChars) == 4
}

func (c *conversion) applyZone(read *timeText) time.Time {
	instant := read.in(read.zone)
	switch {
	case read.heedsZone:
		if c.to.Kind == types.TimestampTZ {
			return instant
		}
		return Wall(instant.In(c.Zone))
	case c.to.Kind == types.TimestampTZ && c.Typing != dialect.TextIsGuessed:
		return instant
	case c.Times.ZoneInLocal == dialect.ZoneRefused && c.Typing != dialect.TextIsGuessed:
		c.refuse(dialect.BadTime)
	}
	wall := Wall(instant)
	if assumed := Place(wall, c.Zone); !assumed.Equal(instant) && c.to.Kind != types.Date {
		c.lose(tap.Altered, fmt.Sprintf("%s ignores the zone %s, so in the connection's zone (%s) the time is off by %s",
			Describe(c.to), read.zoneText, c.Zone, hours(assumed.Sub(instant))))
	}
	if c.to.Kind == types.TimestampTZ {
		return Place(wall, c.Zone)
	}
	return wall
}

// FromEpoch reads a count since 1970 in seconds or, by its size, in thousandths, millionths or billionths of one.
func FromEpoch(n int64) time.Time {
	const thousandYears = 31536000000
	switch size := max(n, -n); {
	case size < thousandYears:
		return time.Unix(n, 0).UTC()
	case size < thousandYears*1e3:
		return time.UnixMilli(n).UTC()
	case size < thousandYears*1e6:
		return time.UnixMicro(n).UTC()
	}
	return time.Unix(0, n).UTC()
}

func hours(gap time.Duration) string {
	return strconv.FormatFloat(gap.Abs().Hours(), 'f', -1, 64) + " h"
}

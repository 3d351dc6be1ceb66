package builtin

import (
	"strings"
	"time"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/value"
)

// wholePart returns a part of a date or time, by the name that it has here on every database.
func wholePart(part string, at time.Time) int64 {
	if n, known := clockPart(part, at); known {
		return n
	}
	if n, known := weekPart(part, at); known {
		return int64(n)
	}
	if n, known := datePart(part, at); known {
		return int64(n)
	}
	panic(fault.NotEmulated("the part %s of a date", part))
}

func clockPart(part string, at time.Time) (int64, bool) {
	_, offset := at.Zone()
	var n int
	switch part {
	case "HOUR":
		n = at.Hour()
	case "HOUR12":
		n = (at.Hour()+11)%12 + 1
	case "MINUTE":
		n = at.Minute()
	case "SECOND":
		n = at.Second()
	case "MILLISECOND":
		n = at.Nanosecond() / 1e6
	case "MICROSECOND":
		n = at.Nanosecond() / 1e3
	case "NANOSECOND":
		n = at.Nanosecond()
	case "DAYSECOND":
		n = at.Hour()*3600 + at.Minute()*60 + at.Second()
	case "TIMEZONE":
		n = offset
	case "TIMEZONE_HOUR":
		n = offset / 3600
	case "TIMEZONE_MINUTE":
		n = offset / 60 % 60
	case "TZOFFSET":
		n = offset / 60
	case "EPOCH":
		return at.Unix(), true
	case "EPOCH_MILLISECOND":
		return at.UnixMilli(), true
	case "EPOCH_MICROSECOND":
		return at.UnixMicro(), true
	case "EPOCH_NANOSECOND":
		if at.Year() < 1700 || at.Year() > 2200 {
			panic(fault.NotEmulated("so many nanoseconds"))
		}
		return at.UnixNano(), true
	default:
		return 0, false
	}
	return int64(n), true
}

func weekPart(part string, at time.Time) (int, bool) {
	isoYear, isoWeek := at.ISOWeek()
	days := at.YearDay() - 1
	switch part {
	case "DOW":
		return daysSince(time.Sunday, at), true
	case "WEEKDAY":
		return daysSince(time.Sunday, at) + 1, true
	case "MONDAYDOW":
		return daysSince(time.Monday, at), true
	case "ISODOW":
		return daysSince(time.Monday, at) + 1, true
	case "ISODOY":
		return (isoWeek-1)*7 + daysSince(time.Monday, at) + 1, true
	case "ISOWEEK":
		return isoWeek, true
	case "ISOYEAR":
		return withoutYearZero(isoYear), true
	case "YEARWEEK": // from the first of January, on whichever day that is
		return days/7 + 1, true
	case "MONTHWEEK":
		return (at.Day()-1)/7 + 1, true
	case "SUNDAYWEEK": // the days before the first Sunday are week 0
		return (days + 7 - daysSince(time.Sunday, at)) / 7, true
	case "MONDAYWEEK":
		return (days + 7 - daysSince(time.Monday, at)) / 7, true
	case "NEARWEEK": // as ISO's, but 0 or 53 where that belongs to another year
		return (days + 10 - daysSince(time.Monday, at)) / 7, true
	case "JANUARYWEEK": // from Sunday, and the first of January is in week 1
		return (days + 13 - daysSince(time.Sunday, at)) / 7, true
	}
	return 0, false
}

func datePart(part string, at time.Time) (int, bool) {
	year := withoutYearZero(at.Year())
	ordinal := func(size int) int { return (year + max(min(year, 1), -1)*(size-1)) / size }
	days := int(value.Midnight(value.Wall(at)).Unix() / 86400)
	switch part {
	case "MILLENNIUM":
		return ordinal(1000), true
	case "CENTURY":
		return ordinal(100), true
	case "DECADE":
		return floorTo(at.Year(), 10) / 10, true
	case "YEAR":
		return year, true
	case "YEAR_MONTH":
		return year*100 + int(at.Month()), true
	case "QUARTER":
		return int(at.Month()+2) / 3, true
	case "MONTH":
		return int(at.Month()), true
	case "DAY":
		return at.Day(), true
	case "DOY":
		return at.YearDay(), true
	case "EPOCH_DAY":
		return days, true
	case "JULIAN":
		return days + value.JulianEpoch, true
	case "DAYS_SINCE_0":
		return days + daysBeforeEpoch, true
	case "DAYS_SINCE_1":
		return days + daysBeforeEpoch - 365, true
	}
	return 0, false
}

// daysBeforeEpoch is what MySQL's TO_DAYS gives for the first of January 1970.
const daysBeforeEpoch = 719528

func withoutYearZero(year int) int {
	if year < 1 {
		return year - 1
	}
	return year
}

func floorTo[N int | int64](n, size N) N { return n - (n%size+size)%size }

func daysSince(weekday time.Weekday, at time.Time) int { return int(at.Weekday()-weekday+7) % 7 }

func firstOfYear(year int) time.Time { return time.Date(year, 1, 1, 0, 0, 0, 0, time.UTC) }

func isoYearStart(year int) time.Time {
	return startOfWeek(time.Monday, firstOfYear(year).AddDate(0, 0, 3))
}

func startOfWeek(first time.Weekday, wall time.Time) time.Time {
	return value.Midnight(wall).AddDate(0, 0, -daysSince(first, wall))
}

// weekdayNamed takes at least some first letters of a day's name.
func weekdayNamed(word string, least int) (time.Weekday, bool) {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if len(word) >= least && strings.HasPrefix(strings.ToUpper(day.String()), strings.ToUpper(word)) {
			return day, true
		}
	}
	return 0, false
}

// weekOf returns the first day of a unit such as WEEK(MONDAY).
func weekOf(unit string) (time.Weekday, bool) {
	day, isWeek := strings.CutPrefix(strings.TrimSuffix(unit, ")"), "WEEK(")
	first, known := weekdayNamed(day, len("MONDAY"))
	return first, isWeek && known
}

// startOf returns the start of the unit that a wall-clock time lies in.
func startOf(unit string, at time.Time) time.Time {
	_, size := value.UnitNamed(unit)
	first, isWeek := weekOf(unit)
	switch years := int(size.Months / 12); {
	case isWeek:
		return startOfWeek(first, at)
	case unit == "ISOYEAR":
		year, _ := at.ISOWeek()
		return isoYearStart(year)
	case unit == "YEARWEEK":
		return startOfWeek(firstOfYear(at.Year()).Weekday(), at)
	case unit == "MONTHWEEK":
		return startOfWeek(startOf("MONTH", at).Weekday(), at)
	case years >= 100:
		return firstOfYear(floorTo(at.Year()-1, years) + 1)
	case years > 0:
		return firstOfYear(floorTo(at.Year(), years))
	case size.Months > 0:
		return time.Date(at.Year(), at.Month()-(at.Month()-1)%time.Month(size.Months), 1, 0, 0, 0, 0, time.UTC)
	}
	return at.Truncate(time.Duration(size.Length()) * time.Microsecond)
}

// lengthOf is value.UnitNamed's length, also for the units that only startOf knows.
func lengthOf(unit string) value.Interval {
	switch {
	case strings.Contains(unit, "WEEK"):
		unit = "WEEK"
	case unit == "ISOYEAR":
		unit = "YEAR"
	}
	_, size := value.UnitNamed(unit)
	return size
}

func lastOfMonth(at time.Time) time.Time {
	return at.AddDate(0, 0, value.DaysIn(at.Year(), at.Month())-at.Day())
}

package value

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"sqlrehearse/core/dialect"
)

// timeText is a date or time as it was written, not yet checked.
type timeText struct {
	year, month, day, hour, minute, second, nanos int

	digits           int // of a second
	hasDate, hasTime bool
	clock            clockSpelling
	zone             *time.Location
	zoneText         string
	heedsZone        bool   // the time is moved to the connection's zone
	rest             string // what follows the part that could be read
}

var timePatterns = sync.OnceValue(func() (patterns struct{ iso, compact, monthFirst, named, clock, zone *regexp.Regexp }) {
	patterns.iso = regexp.MustCompile(`^(\d{4})([-/])(\d\d?)([-/])(\d\d?)`)
	patterns.compact = regexp.MustCompile(`^(\d{4})(\d\d)(\d\d)\b`)
	patterns.monthFirst = regexp.MustCompile(`^(\d\d?)/(\d\d?)/(\d{4})`)
	patterns.named = regexp.MustCompile(`^(\d\d?)[- ]([A-Za-z]{3,9})[- ](\d{4})`)
	patterns.clock = regexp.MustCompile(`^([Tt]| *)(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d*))?)?(?: ?([AaPp])[Mm])?|^(-)(\d\d)\.(\d\d)\.(\d\d)(?:\.(\d+))?`)
	patterns.zone = regexp.MustCompile(`^ *(Z|z|UTC|GMT|[-+]\d\d?(?::?\d\d)?|[A-Z][a-z]+/[A-Za-z_/]+)$`)
	return patterns
})

func atoi(digits string) int {
	n, _ := strconv.Atoi(digits) // a group that took no part counts as 0
	return n
}

// readTime reads a date, a time of day, or both, and then a zone.
func readTime(s string, forms dialect.TimeForms) (read timeText, ok bool) {
	read.rest = trimBlanks(s)
	if read.hasDate = read.readDate(forms); !read.hasDate {
		read.year, read.month, read.day = 1970, 1, 1
	}
	if m := timePatterns().clock.FindStringSubmatch(read.rest); m != nil {
		read.setClock(m[2]+m[8], m[3]+m[9], m[4]+m[10], m[5]+m[11], m[6])
		read.clock = clockSpelling{gap: m[1] + m[7], hasSeconds: m[4]+m[10] != "", hasHalf: m[6] != ""}
		read.clock.endsInDot = strings.HasSuffix(m[0], ".")
		read.hasTime, read.rest = true, read.rest[len(m[0]):]
	}
	if read.rest != "" && read.hasTime {
		if m := timePatterns().zone.FindStringSubmatch(read.rest); m != nil {
			if read.zone = ZoneNamed(m[1]); read.zone != nil {
				read.clock.hasGapBeforeZone = m[0] != m[1]
				read.zoneText, read.rest = m[1], ""
			}
		}
	}
	return read, read.hasDate || read.hasTime
}

// setClock takes the digits of a time of day, and A or P if it says which half of the day it lies in.
func (read *timeText) setClock(hour, minute, second, fraction, half string) {
	read.hour, read.minute, read.second = atoi(hour), atoi(minute), atoi(second)
	read.setFraction(fraction)
	if half == "" || read.hour > 12 {
		return
	}
	read.hour %= 12
	if strings.EqualFold(half, "p") {
		read.hour += 12
	}
}

func (read *timeText) setFraction(fraction string) {
	read.digits, read.nanos = len(fraction), atoi((fraction + "000000000")[:9])
}

func (read *timeText) readDate(forms dialect.TimeForms) bool {
	patterns := timePatterns()
	var m []string
	matches := func(pattern *regexp.Regexp, allowed bool) bool {
		if m = nil; allowed {
			m = pattern.FindStringSubmatch(read.rest)
		}
		return m != nil
	}
	switch {
	case matches(patterns.iso, true) && m[2] == m[4] && (m[2] == "-" || forms&dialect.YearSlashes != 0):
		read.year, read.month, read.day = atoi(m[1]), atoi(m[3]), atoi(m[5])
	case matches(patterns.compact, forms&dialect.Compact != 0):
		read.year, read.month, read.day = atoi(m[1]), atoi(m[2]), atoi(m[3])
	case matches(patterns.monthFirst, forms&dialect.MonthFirst != 0):
		read.year, read.month, read.day = atoi(m[3]), atoi(m[1]), atoi(m[2])
	case matches(patterns.named, forms&dialect.NamedMonth != 0) && monthNamed(m[2]) > 0:
		read.year, read.month, read.day = atoi(m[3]), monthNamed(m[2]), atoi(m[1])
	default:
		return false
	}
	read.rest = read.rest[len(m[0]):]
	return true
}

func (read *timeText) valid() bool {
	return read.year > 0 && read.month >= 1 && read.month <= 12 && read.day >= 1 && read.day <= DaysIn(read.year, time.Month(read.month)) &&
		read.hour < 24 && read.minute < 60 && read.second < 60
}

func (read *timeText) in(zone *time.Location) time.Time {
	return Place(time.Date(read.year, time.Month(read.month), read.day, read.hour, read.minute, read.second, read.nanos, time.UTC), zone)
}

// DaysIn returns the length of a month.
func DaysIn(year int, month time.Month) int {
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

// NamesZone reports whether a text spells a time with a zone.
func (s *Session) NamesZone(content string) bool {
	read, _ := readTime(content, s.Times.Reads)
	return read.zone != nil
}

// SecondDigits returns how many digits of a second a text spells, and whether it has a time of day at all.
func (s *Session) SecondDigits(content string) (digits int, hasTime bool) {
	read, _ := readTime(content, s.Times.Reads)
	if counted, isDate := s.countFields(content); isDate && counted.valid() && s.Typing == dialect.TextIsGuessed {
		read = counted.timeText
	}
	return min(read.digits, s.Times.Digits), read.hasTime
}

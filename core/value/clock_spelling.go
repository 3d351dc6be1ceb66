package value

import (
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/types"
)

// clockSpelling is how a text writes its time of day. Each database takes only some of the ways.
type clockSpelling struct {
	gap              string // what parts it from the date. After "-" it is Db2's 19.30.00.
	hasSeconds       bool
	hasHalf          bool // AM or PM
	endsInDot        bool
	hasGapBeforeZone bool
}

// takesClock tells whether the target reads a time of day as it is spelled.
func (c *conversion) takesClock(read *timeText) dialect.Support {
	clock := read.clock
	hasUsualGap := read.hasDate && (clock.gap == " " || clock.gap == "T") || !read.hasDate && clock.gap == ""
	switch {
	case !read.hasTime || c.Seeding:
		return dialect.Present
	case c.Follows(dialect.Spark):
		hasZone := read.zone != nil || read.rest != ""
		return presentIf(hasUsualGap && !clock.hasHalf && read.zoneText != "z" && (clock.hasSeconds || !hasZone))
	case c.Follows(dialect.BigQuery) && clock.hasGapBeforeZone && !strings.Contains(read.zoneText, "/") && read.zoneText != "UTC":
		return dialect.Unknown
	case c.Follows(dialect.BigQuery):
		return presentIf((hasUsualGap || read.hasDate && clock.gap == "t") && clock.hasSeconds && !clock.hasHalf && !clock.endsInDot)
	case c.Follows(dialect.Snowflake) && dialect.Listed("UTC GMT", read.zoneText): // its manual has only Z and offsets
		return dialect.Unknown
	case clock.gap == "-" && c.Follows(dialect.Db2):
		return dialect.Present
	case clock.hasHalf && read.hasDate && c.to.Kind != types.Time && c.Follows(dialect.Db2|dialect.Oracle),
		clock.hasHalf && c.Follows(dialect.Snowflake) && strings.HasPrefix(c.source.Text[min(4, len(c.source.Text)):], "-"),
		clock.endsInDot, !hasUsualGap && !strings.HasPrefix(clock.gap, " "):
		return dialect.Unknown
	}
	return dialect.Present
}

func presentIf(isTaken bool) dialect.Support {
	if isTaken {
		return dialect.Present
	}
	return dialect.Absent
}

// mayNameZone reports whether what could not be read of a text may be a zone that we do not know, such as EST.
func (read *timeText) mayNameZone() bool {
	rest := trimBlanks(read.rest)
	return read.clock.hasSeconds && !read.clock.hasHalf && rest != "" && (rest[0] >= 'A' && rest[0] <= 'Z' || rest[0] == '+' || rest[0] == '-')
}

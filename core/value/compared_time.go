package value

import (
	"time"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/tap"
)

// zeroDate stands for 0000-00-00, which comes before every date.
var zeroDate = Time(time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC))

// toComparedTime reads a text that MySQL or MariaDB compares with a date.
func (c *conversion) toComparedTime() Value {
	read, isRead := c.countFields(c.source.Text)
	isRead = isRead && read.yearDigits == 4
	if !c.Writing && c.IsNoDate(c.source.Text) && (!isRead || !read.lacksDay()) {
		c.lose(tap.Altered, "a text that is no date counts as 0000-00-00, which comes before every date")
		return zeroDate
	}
	if c.Writing && c.Follows(dialect.MariaDB) && isRead && read.lacksDay() {
		panic(fault.NotEmulated("comparing with '%.40s', which MariaDB takes although the month lacks that day,", c.source.Text))
	}
	hasOffset := isRead && read.valid() && c.takeOffset(&read) && read.heedsZone
	if hasOffset && !read.in(read.zone).Equal(read.in(c.Zone)) {
		panic(fault.Unsure("Whether MySQL heeds the offset of '%.40s' in a comparison hangs on its plan.", c.source.Text))
	}
	return c.toTime()
}

func (read *timeText) lacksDay() bool {
	return read.month > 12 || read.day > DaysIn(read.year, time.Month(read.month))
}

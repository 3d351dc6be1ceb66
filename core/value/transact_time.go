package value

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"sqlrehearse/core/dialect"
)

var transactPatterns = sync.OnceValue(func() (patterns struct {
	clock, zone, isoDate, strictISO, dateAndZone, rareDate *regexp.Regexp
	dates                                                  []*regexp.Regexp
},
) {
	const separator, month, day, year = ` *[-/.] *`, `(?P<m>\pL+)`, `(?P<d>\d\d?)`, `(?P<y>\d{4}|\d\d?)`
	const offset = `Z|[-+] *\d\d?:\d\d?`
	patterns.clock = regexp.MustCompile(`(?i)(^| *T| +)(\d\d?)(?: *: *(\d\d?)(?: *: *(\d\d?))?([.:]\d*)?(?: *([AP])M)?| *([AP])M)`)
	patterns.zone = regexp.MustCompile(`^( *)(` + offset + `)$`)
	patterns.isoDate = regexp.MustCompile(`^\d{4} *- *\d\d? *- *\d\d?$`)
	patterns.dateAndZone = regexp.MustCompile(`^(\d{4}-\d\d?-\d\d?)( *(?:` + offset + `))$`)
	patterns.strictISO = regexp.MustCompile(`^\d{4}-\d\d-\d\d *[Tt]\d\d:\d\d:\d\d(\.\d+)? *(Z|[-+]\d\d:\d\d)?$`)
	// Some types take 1/2024/31, 2024-Jan or Jan 24.
	patterns.rareDate = regexp.MustCompile(`^(\d\d?` + separator + `\d{4}` + separator + `\d\d?|\d{4}` + separator + `\pL+|\pL{3,} *\d\d|\d\d *\pL{3,})$`)
	for _, form := range []string{
		`(?P<y>\d{4})` + separator + `(?P<m>\d\d?)` + separator + day,
		`(?P<numbered>(?P<m>\d\d?)` + separator + day + separator + year + `)`,
		`(?P<y>\d{4}|\d\d)(?P<m>\d\d)(?P<d>\d\d)`,
		`(?P<y>\d{4})(?: *` + month + `(?: *,? *` + day + `)?)?`,
		`(?P<y>\d{4})` + separator + month + separator + day,
		day + ` *` + month + ` *,? *` + year,
		day + separator + month + separator + year,
		`(?P<y>\d{4}) +` + day + ` *` + month,
		day + ` +` + year + ` *` + month,
		month + ` *,? *(?P<y>\d{4})(?: +` + day + `)?`,
		month + ` *` + day + `(?: *, *| +)` + year,
	} {
		patterns.dates = append(patterns.dates, regexp.MustCompile(`^`+form+`$`))
	}
	return patterns
})

// readTransactTime reads a text as SQL Server does in us_english. DATETIME and SMALLDATETIME have rules apart from
// those of the newer types.
func (c *conversion) readTransactTime(content string) timeText {
	if seeded, _ := readTime(content, 0); c.Seeding && seeded.hasDate && seeded.rest == "" && seeded.valid() {
		return seeded // rows that are copied from elsewhere keep their zones' spellings
	}
	if !c.Ticks(c.to) {
		content = strings.ReplaceAll(content, "\t", " ")
	}
	read := timeText{year: 1900, month: 1, day: 1}
	date, rest, isTaken := content, "", true
	if at := transactPatterns().clock.FindStringIndex(content); at != nil {
		date, rest = content[:at[0]], content[at[1]:]
		isTaken = c.takeTransactClock(&read, content[at[0]:at[1]], date)
	} else if m := transactPatterns().dateAndZone.FindStringSubmatch(content); m != nil {
		date, rest = m[1], m[2]
	}
	zone := transactPatterns().zone.FindStringSubmatch(rest)
	switch {
	case zone != nil:
		isTaken = isTaken && c.takeTransactZone(&read, zone[2], zone[1] != "", date != "")
	case date == "" && c.Ticks(c.to): // which take the time first too
		date = trimBlanks(rest)
	case rest != "":
		isTaken = false
	}
	if !isTaken || date != "" && !c.takeTransactDate(&read, date) || !read.valid() {
		c.refuse(dialect.BadTime)
	}
	if strings.HasSuffix(read.clock.gap, "T") && !transactPatterns().strictISO.MatchString(content) { // reports differ on the looser forms
		panic(c.cannotRead(content))
	}
	return read
}

func (c *conversion) takeTransactClock(read *timeText, clock, date string) bool {
	m := transactPatterns().clock.FindStringSubmatch(clock)
	gap, seconds, fraction, half := strings.ToUpper(m[1]), m[4], m[5], strings.ToUpper(m[6]+m[7])
	digits, mostDigits := strings.TrimLeft(fraction, ".:"), 9
	if c.Ticks(c.to) || strings.HasPrefix(fraction, ":") {
		mostDigits = 3
	}
	switch hour := atoi(m[2]); {
	case fraction != "" && (digits == "" || len(digits) > mostDigits), half == "A" && hour > 12, half == "P" && hour == 0:
		return false
	case fraction != "" && seconds == "" && (!c.Ticks(c.to) || fraction[0] == ':'):
		return false
	case strings.HasSuffix(gap, "T") && (seconds == "" || !transactPatterns().isoDate.MatchString(date) || gap != "T" && c.Ticks(c.to)):
		return false
	case strings.HasPrefix(fraction, ":"): // a count of milliseconds
		digits = strings.Repeat("0", mostDigits-len(digits)) + digits
	}
	read.setClock(m[2], m[3], seconds, digits, half)
	read.hasTime, read.clock.gap = true, gap
	return true
}

func (c *conversion) takeTransactZone(read *timeText, zone string, isSpaced, hasDate bool) bool {
	const widestOffset = 14 * 3600
	read.zoneText = strings.ReplaceAll(zone, " ", "")
	if read.zone = ZoneNamed(read.zoneText); read.zone == nil {
		return false
	}
	isISO := strings.HasSuffix(read.clock.gap, "T") || !read.hasTime
	if c.Ticks(c.to) {
		return zone == "Z" && (isISO || !hasDate)
	}
	_, offset := TickEpoch.In(read.zone).Zone()
	return max(offset, -offset) <= widestOffset && (!isISO || !isSpaced)
}

func (c *conversion) takeTransactDate(read *timeText, date string) bool {
	separators := strings.Map(keepingDateSeparators, date)
	isMixed := len(separators) == 2 && separators[0] != separators[1]
	for _, form := range transactPatterns().dates {
		m := form.FindStringSubmatch(date)
		if m == nil {
			continue
		}
		part := func(name string) string {
			if at := form.SubexpIndex(name); at >= 0 {
				return m[at]
			}
			return ""
		}
		if part("numbered") != "" && c.Times.Reads&dialect.MonthFirst == 0 { // a dump has set another order
			panic(c.cannotRead(date))
		}
		read.setTransactDate(part("y"), part("m"), part("d"))
		return !isMixed || c.Ticks(c.to) && isDigits(part("m"))
	}
	if transactPatterns().rareDate.MatchString(date) && (!strings.ContainsFunc(date, unicode.IsLetter) || monthNamed(strings.TrimFunc(date, isNoLetter)) > 0) {
		panic(c.cannotRead(date))
	}
	return false
}

func keepingDateSeparators(char rune) rune {
	if strings.ContainsRune("-/.", char) {
		return char
	}
	return -1
}

func (read *timeText) setTransactDate(year, month, day string) {
	read.hasDate, read.year = true, atoi(year)
	if len(year) <= 2 {
		read.year = 1950 + (read.year+50)%100
	}
	switch {
	case isDigits(month):
		read.month = atoi(month)
	case strings.EqualFold(month, "Sept"):
		read.month = 0
	case month != "":
		read.month = monthNamed(month)
	}
	if day != "" {
		read.day = atoi(day)
	}
}

func isNoLetter(char rune) bool { return !unicode.IsLetter(char) }

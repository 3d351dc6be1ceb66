package builtin

import (
	"regexp"
	"strings"

	"sqlrehearse/core/fault"
	"sqlrehearse/core/value"
)

var dateInNumbers = regexp.MustCompile(`^\s*(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})(\D.*)?$`)

// numberedDate is a date of three numbers as they are written, and what follows it.
type numberedDate struct{ first, second, third, rest string }

// olderOrders are the styles in which DATETIME and SMALLDATETIME read a date of numbers. Those below 20 have no century.
var olderOrders = map[int64]string{
	1: "mdy", 10: "mdy", 20: "mdy", 21: "mdy", 101: "mdy", 102: "mdy", 110: "mdy", 111: "mdy", 120: "mdy", 121: "mdy",
	3: "dmy", 4: "dmy", 5: "dmy", 103: "dmy", 104: "dmy", 105: "dmy", 2: "ymd", 11: "ymd",
}

// inUsualOrder takes a text, a style of CONVERT, and whether one of the older types is wanted. It refuses a text that
// does not follow the style, and puts the month of any other where a plain cast expects it.
var inUsualOrder = &Function{Eval: func(_ *Context, v []value.Value) value.Value {
	text, style, isOlder := strings.TrimRight(v[0].Text, " "), v[1].Int, v[2].IsTrue()
	layout, m := dateStyleOf(style).date, dateInNumbers.FindStringSubmatch(text)
	if style == 0 || m == nil && (style != 127 || !isOlder || text == "") {
		return v[0]
	}
	usual := ""
	if m != nil {
		date := numberedDate{m[1], m[2], m[3], m[4]}
		usual = date.forNewerTypes(layout)
		if isOlder {
			usual = date.forOlderTypes(style, text)
		}
	}
	if usual == "" {
		const refusal = "Msg 241: Conversion failed when converting date and/or time from character string '%.40s'. It does not follow style %d."
		panic(fault.Reject(refusal, v[0].Text, style))
	}
	return value.Text(usual)
}}

// forOlderTypes is empty if they refuse the date.
func (d numberedDate) forOlderTypes(style int64, text string) string {
	order, hasCentury, startsWithYear := olderOrders[style], style >= 20, len(d.first) == 4
	hasZ := strings.HasSuffix(d.rest, "Z")
	switch {
	case style == 126 || style == 127:
		if startsWithYear && (d.rest == "" || d.hasT()) && strings.Contains(text, "-") && (style == 127 || !hasZ) {
			return text
		}
	case order == "", d.hasT(), hasZ:
	case startsWithYear && hasCentury && order == "dmy": // the day stays before the month
		return d.spelled(d.first, d.third, d.second)
	case startsWithYear && hasCentury, order == "ymd" && !startsWithYear && len(d.third) <= 2:
		return d.spelled(d.first, d.second, d.third)
	case startsWithYear, hasCentury != (len(d.third) == 4):
	case order == "dmy":
		return d.spelled(d.third, d.second, d.first)
	default:
		return d.spelled(d.third, d.first, d.second)
	}
	return ""
}

// forNewerTypes is empty unless the date has the layout that its style writes, or a time after a T.
func (d numberedDate) forNewerTypes(layout string) string {
	own := dateInNumbers.FindStringSubmatch(layout)
	switch {
	case len(d.first) == 4 && (d.hasT() || own != nil && own[1] == "2006"):
		return d.first + "-" + d.second + "-" + d.third + d.rest
	case own == nil, len(d.first) > 2, own[1] == "2006", (len(d.third) == 4) != (own[3] == "2006"):
		return ""
	case own[1] == "06":
		return d.spelled(d.first, d.second, d.third)
	case own[1] == "02":
		return d.spelled(d.third, d.second, d.first)
	}
	return d.spelled(d.third, d.first, d.second)
}

func (d numberedDate) hasT() bool { return strings.HasPrefix(strings.ToUpper(d.rest), "T") }

func (d numberedDate) spelled(year, month, day string) string {
	return month + "/" + day + "/" + year + d.rest
}

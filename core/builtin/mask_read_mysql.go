package builtin

import (
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// readLikeMySQL takes fewer digits, but no other separator. A text that does not fit gives NULL, and fails a write.
func (r *reading) readLikeMySQL(parts []maskPart) value.Value {
	fitted := true
	for i, p := range parts {
		if p.part != "" && slices.ContainsFunc(parts[:i], func(other maskPart) bool { return other.part == p.part }) {
			panic(fault.Unsure("The format %s reads one part of the date twice. The minute is %%i.", text.Excerpt(r.mask)))
		}
		r.skipSpaces()
		switch {
		case r.rest == "" || !fitted || p.text == " ":
		case p.part == "":
			r.rest, fitted = strings.CutPrefix(r.rest, p.text)
		default:
			fitted = r.readMySQLPart(p)
		}
	}
	n := r.numbers
	lacksPart := !r.has("YEAR") || !r.has("DOY") && (!r.has("MONTH") || !r.has("DAY"))
	if fitted && r.has("YEAR") && n["YEAR"] == 0 || r.has("DOY") && (n["DOY"] < 1 || n["DOY"] > 365 || r.has("MONTH") || r.has("DAY")) {
		r.fail(unknown)
	}
	wall, how := r.wallTime()
	isDate := fitted && how == fits && (!lacksPart || r.Type.Kind == types.Time)
	mayBeKept := fitted && n["MONTH"] <= 12 && n["DAY"] <= 31 && how <= noSuchDay && r.Follows(mariadb) // with zeros
	switch {
	case !isDate && mayBeKept, r.Type.Kind == types.Time && r.Follows(dialect.MySQL) && r.Writing:
		r.fail(unknown)
	case r.Writing && (!isDate || strings.TrimSpace(r.rest) != ""):
		fault.Refuse(dialect.BadTime, fault.About{Value: r.written, Type: value.Describe(r.Type)})
	case !isDate:
		return value.Null
	}
	return r.result(wall)
}

func (r *reading) readMySQLPart(p maskPart) bool {
	switch {
	case p.part == "MONTHNAME" || p.part == "DAYNAME":
		word := r.rest[:len(r.rest)-len(strings.TrimLeft(r.rest, allLetters))]
		after := r.rest[len(word):]
		isName := r.name(p.part, p.width != 3, p.width == 3) && r.rest == after
		if !isName && word != "" && (p.width != 3 || len(word) < 3) { // the start of a name may do
			r.fail(unknown)
		}
		return isName
	case p.part == "MERIDIEM":
		return r.has("HOUR12") && r.initials(p)
	case r.rest[0] == '-' && leadingDigits(r.rest[1:]) > 0 && r.rest[1] != '0' && p.part != "FRACTION":
		return false
	case r.rest[0] == '+' || r.rest[0] == '-' || !dialect.Listed(readableParts, p.part), p.part == "HOUR12" && r.has("HOUR"):
		r.fail(unknown)
	case p.part == "FRACTION":
		return r.fraction(p.width) > 0
	}
	n, count := r.digits(p.width)
	part := strings.TrimPrefix(p.part, "SHORT")
	if part == "YEAR" && count <= 2 {
		n = 1970 + (n+30)%100
	}
	r.numbers[part], r.rest = n, r.rest[min(len(p.ordinal), len(r.rest)):]
	return count > 0
}

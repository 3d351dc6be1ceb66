package value

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/types"
)

// Compare orders two values of one type. NULL, as an item of an array, comes last.
func Compare(a, b Value, collation dialect.Collation) int {
	switch {
	case a.Kind == types.Integer && b.Kind == types.Integer:
		return cmp.Compare(a.Int, b.Int)
	case (!a.IsFinite() || !b.IsFinite()) && !a.IsNull() && !b.IsNull():
		return compareNonFinite(a, b)
	case a.Kind.IsNumeric() && b.Kind.IsNumeric():
		if a.Kind == types.Float || b.Kind == types.Float {
			return cmp.Compare(a.Real(), b.Real())
		}
		return a.Decimal().Cmp(b.Decimal())
	case a.Kind != b.Kind:
		return cmp.Compare(a.Kind-1, b.Kind-1)
	}
	switch a.Kind {
	case types.Any:
		return Compare(a.held.(Value).likeliest(), b.held.(Value).likeliest(), collation)
	case types.Text:
		return CompareText(a.Text, b.Text, collation)
	case types.Timestamp:
		return a.Time().Compare(b.Time())
	case types.Interval:
		return cmp.Compare(a.Interval().Length(), b.Interval().Length())
	case types.Array:
		return slices.CompareFunc(a.Items(), b.Items(), func(a, b Value) int { return Compare(a, b, collation) })
	case types.JSON:
		return compareDocuments(a.Node(), b.Node(), collation)
	default:
		return strings.Compare(a.Text, b.Text)
	}
}

// likeliest reads a text of an unknown type as the number or time that it plainly spells, so that '7' finds 7.
func (v Value) likeliest() Value {
	if v.Kind != types.Text || v.Text == "" || v.Text[0] > '9' {
		return v
	}
	if d, rest := scanNumber(v.Text); d != nil && rest == "" && d.Text('f') == v.Text {
		return Decimal(d)
	}
	if read, ok := readTime(v.Text, 0); ok && read.hasDate && read.valid() && read.rest == "" {
		return Time(read.in(cmp.Or(read.zone, fixedZone(0))))
	}
	return v
}

// CompareEncoded is Compare for values as Encode wrote them.
func CompareEncoded(a, b []byte, collation dialect.Collation) int {
	if bytes.Equal(a, b) {
		return 0
	}
	if a[0] == byte(types.Text) && b[0] == a[0] {
		if collation == 0 {
			return bytes.Compare(a, b)
		}
		return CompareText(string(a[1:]), string(b[1:]), collation)
	}
	if x, y := wholeDigits(a), wholeDigits(b); x != nil && y != nil {
		return cmp.Or(len(x)-len(y), bytes.Compare(x, y))
	}
	return Compare(Decode(a), Decode(b), collation)
}

// wholeDigits returns the digits of an encoded whole number that is not negative, as most keys are, or else nil.
func wholeDigits(encoded []byte) []byte {
	if encoded[0] == byte(types.Any) {
		encoded = encoded[2:]
	}
	if kind := types.Kind(encoded[0]); kind != types.Integer && kind != types.Decimal {
		return nil
	}
	for _, digit := range encoded[1:] {
		if digit < '0' {
			return nil
		}
	}
	return encoded[1:]
}

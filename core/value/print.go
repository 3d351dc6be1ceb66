package value

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
)

// Cell returns a value as it stands in a result.
func (s *Session) Cell(v Value, t *types.Type) *data.Value {
	if v.Kind == types.Any {
		v, t = v.Unbox()
	}
	switch {
	case v.IsNull():
		return data.NewNull()
	case t.Kind == types.Boolean && !s.BooleansAreNumbers:
		return data.NewBool(v.IsTrue())
	case v.Kind.IsNumeric() && v.IsFinite():
		return data.ParseNumber(s.Print(v, t))
	case t.Kind == types.JSON && s.JSON.Indented:
		return data.NewString(indentJSON(v.Text))
	}
	return data.NewString(s.Print(v, t))
}

// Print returns the target's text for a value.
func (s *Session) Print(v Value, t *types.Type) string {
	if !v.IsFinite() {
		return s.printNonFinite(v)
	}
	switch v.Kind {
	case types.Unknown:
		return "NULL"
	case types.Any:
		return s.Print(v.Unbox())
	case types.Integer:
		if t.Kind == types.Boolean && !s.BooleansAreNumbers {
			return strconv.FormatBool(v.IsTrue())
		}
		return strconv.FormatInt(v.Int, 10)
	case types.Decimal:
		return s.Settle(v, t).Decimal().Text('f')
	case types.Float:
		if IsFixedFloat(t) {
			shown := Rescale(v.Decimal(), t.Scale, apd.RoundHalfEven)
			shown.Negative = shown.Negative && v.Float != 0
			return shown.Text('f')
		}
		return s.printFloat(v.Float, t.Bits, mysqlFloatWidth)
	case types.Timestamp:
		return s.printTime(v, t)
	case types.Interval:
		return s.printInterval(v.Interval(), t)
	case types.Binary:
		return s.printBytes(v.Text)
	case types.Array:
		if s.Typing == dialect.LiteralsAdapt && t.Kind == types.Array {
			return s.printArray(v, t.Element)
		}
		return writeJSON(s.ToNode(v, t), dialect.JSONRules{})
	}
	return v.Text
}

// Settle gives a decimal the digits that its type shows. A quotient may have carried more.
func (s *Session) Settle(v Value, t *types.Type) Value {
	switch {
	case v.Kind != types.Decimal || !v.IsFinite():
		return v
	case s.Numbers.Decimals == dialect.FortyDigits || s.Numbers.Decimals == dialect.NinePlaces:
		reduced, _ := new(apd.Decimal).Reduce(v.Decimal())
		return Decimal(reduced)
	case t.Precision > 0 && (!HasOwnScale(t) || -int(v.Decimal().Exponent) > t.Scale):
		return Decimal(Rescale(v.Decimal(), t.Scale, apd.RoundHalfUp))
	}
	return v
}

const mysqlFloatWidth = 22

// printFloat is told the width in which MySQL writes it without an exponent.
func (s *Session) printFloat(f float64, bits, width int) string {
	style := s.Numbers.FloatStyle
	if bits != 32 {
		bits = 64
	} else if style == dialect.BareExponent {
		f, _ = strconv.ParseFloat(strconv.FormatFloat(f, 'e', 5, 64), 64) // six digits are shown
		bits = 64
	}
	places := -1
	if bits == 32 && s.Follows(dialect.Postgres) {
		places = unambiguousPlaces(float32(f))
	}
	digits, power, _ := strings.Cut(strconv.FormatFloat(f, 'e', places, bits), "e")
	exponent, _ := strconv.Atoi(power)
	plain := strconv.FormatFloat(f, 'f', -1, bits)
	withPoint := func(numeral string) string {
		if strings.Contains(numeral, ".") {
			return numeral
		}
		return numeral + ".0"
	}
	switch {
	case style == dialect.JavaFloat && (exponent < -3 || exponent >= 7):
		return fmt.Sprintf("%sE%d", withPoint(digits), exponent)
	case style == dialect.JavaFloat:
		return withPoint(plain)
	case style == dialect.BareExponent && (exponent < -15 || exponent >= 15 && !strings.Contains(plain, ".")):
		return fmt.Sprintf("%se%d", digits, exponent)
	case len(plain) > width && s.Follows(dialect.MySQL):
		return fmt.Sprintf("%se%d", digits, exponent)
	case f == 0 && s.Follows(dialect.MariaDB):
		return "0"
	case style == dialect.SignedExponent && (exponent < -4 || exponent >= 15 || bits == 32 && math.Abs(f) >= 1e6):
		return digits + "e" + power
	}
	return plain
}

// unambiguousPlaces returns -1, unless the shortest spelling lies just between two floats, which PostgreSQL avoids.
func unambiguousPlaces(f float32) int {
	const enough = 8
	isHalfway := func(places int) bool {
		shown, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'e', places, 32), 64)
		neighbour := math.Nextafter32(f, float32(math.Copysign(math.Inf(1), shown-float64(f))))
		return float32(shown) != f || shown == (float64(f)+float64(neighbour))/2
	}
	if !isHalfway(-1) {
		return -1
	}
	places := 0
	for places < enough && isHalfway(places) {
		places++
	}
	return places
}

func (s *Session) printBytes(content string) string {
	switch {
	case s.Text.BinaryIsText:
		return content
	case s.Text.BinaryPrefix == `\x`:
		return `\x` + hex.EncodeToString([]byte(content))
	}
	return s.Text.BinaryPrefix + strings.ToUpper(hex.EncodeToString([]byte(content)))
}

func (s *Session) printTime(v Value, t *types.Type) string {
	moment := s.Local(v, t)
	if t.Kind == types.Time {
		return moment.Format(s.clockLayout(moment, t))
	}
	year, era := moment.Year(), ""
	if year < 1 {
		year, era = 1-year, " BC"
	}
	layout := "-01-02"
	if t.Kind != types.Date {
		layout += " " + s.clockLayout(moment, t)
	}
	return fmt.Sprintf("%04d%s%s", year, moment.Format(layout), era)
}

func (s *Session) clockLayout(moment time.Time, t *types.Type) string {
	layout := "15:04:05"
	digits := s.Times.PrintedDigits
	if digits == dialect.DeclaredDigits {
		digits = t.Precision
	} else if digits > 0 && t.Kind == types.Time {
		digits = 0
	}
	if digits == dialect.NeededDigits {
		layout += ".999999999"
	} else if digits > 0 {
		layout += "." + strings.Repeat("0", min(digits, 9))
	}
	_, offset := moment.Zone()
	switch {
	case t.Kind != types.TimestampTZ:
		return layout
	case s.Times.OffsetLayout == "-07" && offset%60 != 0:
		return layout + "-07:00:00"
	case s.Times.OffsetLayout == "-07" && offset%3600 != 0:
		return layout + "-07:00"
	}
	return layout + s.Times.OffsetLayout
}

func (s *Session) printArray(v Value, element *types.Type) string {
	items := make([]string, len(v.Items()))
	for i, item := range v.Items() {
		printed := s.Print(item, element)
		switch {
		case item.IsNull():
		case element.Kind == types.Boolean:
			printed = printed[:1]
		case printed == "" || strings.EqualFold(printed, "null") || strings.ContainsAny(printed, "{}\",\\ \t\n\r\v\f"):
			printed = `"` + strings.ReplaceAll(strings.ReplaceAll(printed, `\`, `\\`), `"`, `\"`) + `"`
		}
		items[i] = printed
	}
	return "{" + strings.Join(items, ",") + "}"
}

// spellFloat returns the text that a float converts to, where that has fewer digits than a result shows.
func (c *conversion) spellFloat() string {
	if c.Follows(dialect.Snowflake) && c.source.IsFinite() {
		return fmt.Sprintf("%.10g", c.source.Float)
	}
	fillsColumn := c.mode == Store && strings.HasSuffix(c.to.Name, "CHAR") && !IsFixedFloat(c.from)
	if fillsColumn && c.Follows(dialect.MySQL) {
		return c.printFloat(c.source.Float, c.from.Bits, max(mysqlFloatWidth, c.to.Length))
	}
	printed := c.Print(c.source, c.from)
	if c.maySpellOtherwise(printed) {
		panic(fault.NotEmulated("the text of a float that is longer than the database may provide for"))
	}
	return printed
}

// maySpellOtherwise reports whether a float's text hangs on the room that MySQL or MariaDB has provided for it.
func (c *conversion) maySpellOtherwise(printed string) bool {
	isLong := len(printed) > mysqlFloatWidth
	switch {
	case c.Follows(dialect.MariaDB) && c.mode == Operand:
		return isLong
	case c.Follows(dialect.MariaDB):
		return c.to.Length == 0 && len(printed) > mysqlFloatWidth+1
	case c.Follows(dialect.MySQL) && c.mode == Operand: // GROUP_CONCAT has room to do without an exponent
		return isLong || !IsFixedFloat(c.from) && printed != c.printFloat(c.source.Float, c.from.Bits, math.MaxInt)
	case c.Follows(dialect.MySQL) && c.mode == Cast:
		return isLong && strings.Contains(printed, "e")
	}
	return false
}

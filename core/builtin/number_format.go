package builtin

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/text"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// formatNumber builds TO_CHAR, or T-SQL's FORMAT, of a number.
func (c *Call) formatNumber() *plan.Expr {
	switch {
	case c.Follows(tsql):
		return c.apply(formatLikeDotNet, value.TextType, c.Args[:2]...)
	case c.Follows(spark | db2):
		panic(c.notEmulated())
	}
	return c.apply(formatByNumberMask, value.TextType, c.Args[:2]...)
}

// numberMask is a format such as FM9,990.00MI.
type numberMask struct {
	// tokens are 9 0 , . S MI PL SG PR L TH and th. Literal text starts with a quote.
	tokens          []string
	isTight         bool
	whole, fraction string // the 9s and 0s on each side of the point
}

func (m *numberMask) has(tokens ...string) bool {
	return slices.ContainsFunc(m.tokens, func(token string) bool { return slices.Contains(tokens, token) })
}

var (
	numberToken = regexp.MustCompile(`^(?i:FM|MI|PL|SG|PR|RN|TH|EEEE|SP|[90,.DGSLVBC$])`)
	// plainNumberMask is what is emulated but on PostgreSQL: a sign at one end, and a currency before the digits.
	plainNumberMask = regexp.MustCompile(`^(S[L$]?[90][90,]*(\.[90]*)?|[L$]?([90][90,]*(\.[90]*)?|\.[90]+)(S|MI|PR)?)$`)
)

func (c *Context) numberMask(written string) *numberMask {
	return remember(c, written, func() *numberMask {
		m := &numberMask{}
		for rest := written; rest != ""; {
			rest = m.takeToken(rest, c.Follows(postgres|redshift))
		}
		signs := 0
		for _, token := range []string{"S", "MI", "PL", "SG", "PR"} {
			signs += strings.Count(" "+strings.Join(m.tokens, "  ")+" ", " "+token+" ")
		}
		isKnown := !m.has("RN", "EEEE", "SP", "V", "B", "C") && signs <= 1 && m.whole+m.fraction != ""
		shape := strings.Join(slices.DeleteFunc(slices.Clone(m.tokens), func(token string) bool {
			return token[0] == '"' && c.Follows(snowflake) && strings.Contains(written, `"`)
		}), "")
		if !isKnown || strings.Count(shape, ".") > 1 || !c.Follows(postgres|redshift) && !plainNumberMask.MatchString(shape) {
			panic(fault.NotEmulated("the format %s of %s", text.Excerpt(written), c.Name))
		}
		return m
	})
}

func (m *numberMask) takeToken(rest string, dollarIsText bool) string {
	written := numberToken.FindString(rest)
	token := strings.NewReplacer("D", ".", "G", ",").Replace(strings.ToUpper(written))
	switch {
	case rest[0] == '"':
		return m.takeQuoted(rest[1:])
	case written == "", written == "$" && dollarIsText:
		if strings.HasPrefix(rest, `\"`) {
			rest = rest[1:]
		}
		return m.takeCharacter(rest)
	case token == "FM":
		m.isTight = true
		return rest[2:]
	case token == "S,":
		token = "SG"
	case written == "th":
		token = written
	case token != "9" && token != "0":
	case m.has("."):
		m.fraction += token
	default:
		m.whole += token
	}
	m.tokens = append(m.tokens, token)
	return rest[len(written):]
}

func (m *numberMask) takeCharacter(rest string) string {
	_, size := utf8.DecodeRuneInString(rest)
	m.tokens = append(m.tokens, `"`+rest[:size])
	return rest[size:]
}

func (m *numberMask) takeQuoted(rest string) string {
	for rest != "" && rest[0] != '"' {
		if rest[0] == '\\' && len(rest) > 1 {
			rest = rest[1:]
		}
		rest = m.takeCharacter(rest)
	}
	return strings.TrimPrefix(rest, `"`)
}

// numeral is a number that has been rounded for a mask.
type numeral struct {
	whole, fraction string
	isNegative      bool
}

func numeralOf(d *apd.Decimal, digits int) numeral {
	rounded := value.Rescale(d, digits, apd.RoundHalfUp)
	whole, fraction, _ := strings.Cut(strings.TrimPrefix(rounded.Text('f'), "-"), ".")
	return numeral{whole: whole, fraction: fraction, isNegative: rounded.Negative}
}

var formatByNumberMask = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if written, isOwn := c.formatWithoutPlaces(v[0], v[1].Text); isOwn {
		return value.Text(written)
	}
	m, number := c.numberMask(v[1].Text), v[0].Decimal()
	n := numeralOf(number, len(m.fraction))
	if v[0].Kind == types.Float {
		n = c.floatNumeral(v[0].Float, m)
	}
	overflows := len(strings.TrimPrefix(n.whole, "0")) > len(m.whole)
	switch {
	case number.Negative && !n.isNegative && (!c.Follows(postgres) || v[0].Kind == types.Float),
		m.has("L") && !c.Follows(oracle), // it hangs on the server's locale
		c.Follows(snowflake) && (m.endsInBlanks(n) || m.has("PR") || m.whole == ""),
		(m.whole == "" || m.has(".") && m.fraction == "") && !c.Follows(oracle):
		panic(c.notEmulated())
	case overflows && c.Follows(oracle):
		return value.Text(strings.Repeat("#", m.width()))
	case overflows:
		n.whole, n.fraction = strings.Repeat("#", len(m.whole)), strings.Repeat("#", len(m.fraction))
	}
	if n.whole == "0" && m.fraction != "" && !c.Follows(snowflake) {
		n.whole = ""
	}
	written := m.write(n)
	if c.Follows(oracle) && m.has("L") && !m.isTight {
		written = strings.Repeat(" ", m.width()-len(written)) + written
	}
	return value.Text(written)
}}

var (
	hexMask        = regexp.MustCompile(`^((?i:FM)?)(0*)(X+|x+)$`)
	scientificMask = regexp.MustCompile(`^((?i:FM)?)9(?:\.(9+))?(?i:EEEE)$`)
)

// formatWithoutPlaces writes a number in hexadecimal digits, with an exponent, or as briefly as it can be.
func (c *Context) formatWithoutPlaces(v value.Value, mask string) (string, bool) {
	hex, scientific := hexMask.FindStringSubmatch(mask), scientificMask.FindStringSubmatch(mask)
	whole, err := v.Decimal().Int64()
	switch {
	case v.Kind == types.Float:
	case dialect.Listed("TM TM9", mask) && c.Follows(oracle) && v.Decimal().NumDigits() < 40:
		return c.As(v, value.DecimalType, value.TextType).Text, true
	case mask == "TM9" && c.Follows(snowflake) && c.Args[0].Type.Scale == 0:
		return v.Decimal().Text('f'), true
	case slices.Contains([]string{"RN", "rn", "FMRN", "fmrn", "FMrn", "fmRN"}, mask) && c.Follows(oracle|postgres|redshift) && err == nil && whole >= 1 && whole <= 3999:
		const width = 15
		written := inCaseOf(mask[len(mask)-2:], romanNumeral(whole))
		if len(mask) == len("RN") {
			written = fmt.Sprintf("%*s", width, written)
		}
		return written, true
	case hex != nil && c.Follows(oracle) && err == nil && whole >= 0:
		width, digits := len(hex[2]+hex[3]), inCaseOf(hex[3], strconv.FormatInt(whole, 16))
		if hex[2] != "" {
			digits = strings.Repeat("0", max(width-len(digits), 0)) + digits
		}
		switch {
		case len(digits) > width:
			return strings.Repeat("#", width+1), true
		case hex[1] != "":
			return digits, true
		}
		return strings.Repeat(" ", width+1-len(digits)) + digits, true
	case scientific != nil && c.Follows(oracle) && scientific[2] != "" && !v.Decimal().IsZero():
		rounded := new(apd.Decimal)
		context := apd.Context{Precision: uint32(len(scientific[2]) + 1), MaxExponent: 99, MinExponent: -99, Rounding: apd.RoundHalfUp}
		_, _ = context.Round(rounded, v.Decimal()) // without traps it reports no error
		c.giveUpIf(rounded.Form != apd.Finite)
		written := strings.ToUpper(withExponent(rounded, len(scientific[2])))
		if scientific[1] != "" {
			c.giveUpIf(strings.Contains(written, "0E"))
			return written, true
		}
		return fmt.Sprintf("%*s", len(mask)+2, written), true
	case scientific != nil && c.Follows(postgres) && scientific[1] == "":
		written := withExponent(v.Decimal(), len(scientific[2]))
		if !v.Decimal().Negative {
			written = " " + written
		}
		return written, true
	}
	return "", false
}

func withExponent(d *apd.Decimal, places int) string {
	leading := new(apd.Decimal).Set(d)
	leading.Exponent -= int32(weightOf(d))
	return fmt.Sprintf("%se%+03d", value.Rescale(leading, places, apd.RoundHalfUp).Text('f'), weightOf(d))
}

func romanNumeral(n int64) string {
	var written strings.Builder
	letters := strings.Fields("m cm d cd c xc l xl x ix v iv i")
	for i, worth := range []int64{1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1} {
		written.WriteString(strings.Repeat(letters[i], int(n/worth)))
		n %= worth
	}
	return written.String()
}

// floatNumeral rounds a float by its binary value.
func (c *Context) floatNumeral(f float64, m *numberMask) numeral {
	whole, fraction, _ := strings.Cut(strconv.FormatFloat(math.Abs(f), 'f', len(m.fraction), 64), ".")
	n, asShown := numeral{whole: whole, fraction: fraction}, numeralOf(value.Float(math.Abs(f)).Decimal(), len(m.fraction))
	if len(whole+fraction) > 15 || c.Args[0].Type.Bits == 32 || n != asShown && !c.Follows(postgres) {
		panic(c.notEmulated())
	}
	n.isNegative = f < 0 && strings.Trim(whole+fraction, "0") != ""
	return n
}

// endsInBlanks reports whether a 9 stands for a zero at the end of the fraction.
func (m *numberMask) endsInBlanks(n numeral) bool {
	return strings.HasSuffix(m.fraction, "9") && strings.HasSuffix(n.fraction, "0")
}

// width is that of Oracle's result, where the currency has ten places.
func (m *numberMask) width() int {
	width := len(strings.NewReplacer("MI", "S", "L", "0123456789").Replace(strings.Join(m.tokens, "")))
	if !m.has("S", "MI", "PR") {
		width++
	}
	return width
}

// write puts a numeral into the mask. The sign and the currency go next to its digits, unless the mask places them.
func (m *numberMask) write(n numeral) string {
	digits := m.digits(n)
	before, after := m.signs(n.isNegative)
	var out strings.Builder
	hasStarted, hasDigit := false, false
	for _, token := range m.tokens {
		isPlace := token == "9" || token == "0" || token == "."
		if isPlace && !hasStarted && digits[0] != ' ' {
			out.WriteString(before)
			hasStarted = true
		}
		switch {
		case isPlace:
			hasDigit = digits[0] != ' ' && digits[0] != '.'
			out.WriteString(m.padding(digits[:1]))
			if digits = digits[1:]; digits == "" {
				out.WriteString(after)
			}
		case token == "," && hasDigit:
			out.WriteString(",")
		default:
			out.WriteString(m.padding(m.other(token, n)))
		}
		if token[0] == '"' {
			out.WriteString(token[1:])
		}
	}
	return out.String()
}

func (m *numberMask) padding(piece string) string {
	if m.isTight && piece == " " {
		return ""
	}
	return piece
}

// digits has a character for each 9, 0 and point of the mask.
func (m *numberMask) digits(n numeral) string {
	whole := n.whole
	if at := strings.Index(m.whole, "0"); at >= 0 {
		whole = strings.Repeat("0", max(len(m.whole)-at-len(whole), 0)) + whole
	}
	fraction := n.fraction
	if m.isTight {
		required := strings.LastIndex(m.fraction, "0") + 1
		fraction = fraction[:required] + strings.TrimRight(fraction[required:], "0")
	}
	if whole+fraction == "" && m.whole != "" {
		whole = "0"
	}
	digits := strings.Repeat(" ", len(m.whole)-len(whole)) + whole
	if m.has(".") {
		digits += "." + fraction + strings.Repeat(" ", len(m.fraction)-len(fraction))
	}
	return digits
}

// signs returns what stands right before the first digit, and right after the last.
func (m *numberMask) signs(isNegative bool) (before, after string) {
	pick := func(negative, other string) string {
		if isNegative {
			return negative
		}
		return m.padding(other)
	}
	switch at := slices.Index(m.tokens, "S"); {
	case at >= 0 && at < slices.IndexFunc(m.tokens, func(token string) bool { return token == "9" || token == "0" }):
		before = pick("-", "+")
	case at >= 0:
		after = pick("-", "+")
	case m.has("PR"):
		before, after = pick("<", " "), pick(">", " ")
	case !m.has("MI", "SG"):
		before = pick("-", " ")
	}
	if m.has("$", "L") {
		before += "$"
	}
	return before, after
}

// other returns what a token stands for that is no digit.
func (m *numberMask) other(token string, n numeral) string {
	switch {
	case (token == "MI" || token == "SG") && n.isNegative:
		return "-"
	case (token == "PL" || token == "SG") && !n.isNegative:
		return "+"
	case token == "MI" || token == "PL" || token == ",":
		return " "
	case strings.EqualFold(token, "TH") && !n.isNegative && !m.has(".") && !strings.HasPrefix(n.whole, "#"):
		return inCaseOf(token, ordinalSuffix(n.whole))
	}
	return ""
}

// grouped puts commas between the thousands of a numeral.
func grouped(written string) string {
	start := len(written) - len(strings.TrimLeft(written, "-"))
	for at := start + leadingDigits(written[start:]) - 3; at > start; at -= 3 {
		written = written[:at] + "," + written[at:]
	}
	return written
}

var _ = define(&Function{
	Names:     Names{"FORMAT": mysql, "FORMAT_NUMBER": spark},
	Signature: "(x number, digits number [, language text]) text",
	Bind: func(c *Call) *plan.Expr {
		if c.has(2) {
			c.requireEnglish()
		}
		if c.Given[1].Type.Kind != types.Integer {
			panic(c.notEmulated())
		}
		return c.plain()
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		digits, rounding := int(max(v[1].Int, 0)), apd.RoundHalfUp
		if c.Follows(spark) {
			rounding = apd.RoundHalfEven
		}
		rounded := value.Rescale(v[0].Decimal(), min(digits, 30), rounding)
		isTie := v[0].Kind == types.Float && int(-v[0].Decimal().Exponent) == digits+1 && strings.HasSuffix(v[0].Decimal().Text('f'), "5")
		magnitude := math.Abs(v[0].Float)
		if c.Follows(mysql) { // which scales it before it rounds
			magnitude *= math.Pow10(digits)
		}
		c.giveUpIf(v[0].Kind == types.Float && magnitude >= 1e15) // its rounding is done in binary
		if digits > 30 || v[1].Int < 0 && c.Follows(spark) || isTie || rounded.IsZero() && math.Signbit(v[0].Real()) {
			panic(c.notEmulated())
		}
		return value.Text(grouped(rounded.Text('f')))
	},
})

package builtin

import (
	"regexp"
	"slices"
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

var _ = define(&Function{
	Names:         Names{"TO_NUMBER": oracle},
	Signature:     "(value any [, format any ...]) numeric",
	ReadsKeywords: true,
	Bind: func(c *Call) *plan.Expr {
		return c.convertOrDefault(func(operand *plan.Expr) *plan.Expr {
			if c.has(1) {
				written := c.separated(c.AsText(operand), c.oracleSeparators())
				return c.apply(readByNumberMask, value.DecimalType, written, c.AsText(c.Args[1]))
			}
			return c.Cast(operand, value.DecimalType)
		})
	},
})

var _ = define(&Function{
	Names: Names{
		"TO_NUMBER": snowflake, "TO_DECIMAL": snowflake, "TO_NUMERIC": snowflake,
		"TRY_TO_NUMBER": snowflake, "TRY_TO_DECIMAL": snowflake, "TRY_TO_NUMERIC": snowflake,
	},
	Signature: "(value any [, format any [, precision any [, scale any]]]) numeric",
	Bind: func(c *Call) *plan.Expr {
		t, report, precisionAt := value.DecimalOf(38, 0), plan.ReportRounding, 1
		hasFormat := c.has(1) && c.Args[1].Type.Kind == types.Text
		if hasFormat {
			c.giveUpIf(c.Args[0].Type.Kind.IsNumeric()) // a format is only for text
			precisionAt++
		}
		if c.has(precisionAt) {
			t = value.DecimalOf(c.wholeLiteral(precisionAt), c.wholeLiteral(precisionAt+1))
		}
		if c.has(precisionAt + 1) {
			report = plan.ReportUsual
		}
		return c.triedIfNamedSo(func(operand *plan.Expr) *plan.Expr {
			if hasFormat {
				operand = c.apply(readByNumberMask, value.DecimalType, c.AsText(operand), c.Args[1])
			}
			return c.Reporting(report, func() *plan.Expr { return c.Cast(operand, t) })
		})
	},
})

var _ = define(&Function{
	Names:     Names{"TO_DOUBLE": snowflake, "TRY_TO_DOUBLE": snowflake, "TO_BINARY_DOUBLE": oracle},
	Signature: "(value any) float",
	Bind: func(c *Call) *plan.Expr {
		return c.triedIfNamedSo(func(operand *plan.Expr) *plan.Expr { return c.Cast(operand, value.FloatType) })
	},
})

var _ = define(&Function{
	Names:     Names{"TO_DOUBLE": snowflake, "TRY_TO_DOUBLE": snowflake},
	Signature: "(string text, format text) float",
	Bind: func(c *Call) *plan.Expr {
		return c.triedIfNamedSo(func(operand *plan.Expr) *plan.Expr {
			return c.Cast(c.apply(readByNumberMask, value.DecimalType, operand, c.Args[1]), value.FloatType)
		})
	},
})

// The format gives the result its digits.
var _ = define(&Function{
	Names:     Names{"TO_NUMBER": spark, "TRY_TO_NUMBER": spark},
	Signature: "(string text, format text) numeric",
	Bind: func(c *Call) *plan.Expr {
		m := c.ahead().numberMask(c.literal(1))
		if m.isTight || m.has("L") || strings.Contains(m.whole, "0") || strings.Contains(m.fraction, "0") {
			panic(c.notEmulated())
		}
		t := value.DecimalOf(len(m.whole+m.fraction), len(m.fraction))
		return c.triedIfNamedSo(func(operand *plan.Expr) *plan.Expr {
			return c.Cast(c.apply(readByNumberMask, value.DecimalType, operand, c.Args[1]), t)
		})
	},
})

var maskedNumber = regexp.MustCompile(`^ *([-+<]?)(\$?)([\d,]*)(?:\.(\d*))?([-+>]?) *$`)

// readByNumberMask reads a text that has the sign, the currency and the groups where its mask has them.
var readByNumberMask = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	if mask := v[1].Text; mask != "" && strings.Trim(mask, "Xx") == "" && c.Follows(oracle|snowflake) {
		return c.readHexadecimal(v[0].Text, len(mask))
	}
	m, found := c.numberMask(v[1].Text), maskedNumber.FindStringSubmatch(v[0].Text)
	unsure := fault.Unsure("How %s reads %s by the format %s is not emulated.", c.Name, text.Excerpt(v[0].Text), text.Excerpt(v[1].Text))
	refuse := func() {
		if c.Follows(spark) {
			panic(fault.Reject("[INVALID_FORMAT.MISMATCH_INPUT] The input %s is not valid in the format %s.", text.Excerpt(v[0].Text), v[1].Text))
		}
		fault.Refuse(dialect.BadNumber, fault.About{Value: v[0].Text, Type: "number"})
	}
	if found == nil && !strings.ContainsAny(v[0].Text, " $-+") {
		refuse()
	}
	if found == nil || found[3]+found[4] == "" {
		panic(unsure)
	}
	before, currency, whole, fraction, after := found[1], found[2], found[3], found[4], found[5]
	digits := strings.ReplaceAll(whole, ",", "")
	if len(strings.TrimLeft(digits, "0")) > len(m.whole) || digits != whole && !m.has(",") || currency != "" && !m.has("$", "L") {
		refuse()
	}
	isNegative := strings.ContainsAny(before+after, "-<")
	n := numeral{whole: digits, fraction: strings.Repeat("0", len(m.fraction)), isNegative: isNegative}
	if len(digits) > len(m.whole) || len(fraction) > len(m.fraction) {
		panic(unsure)
	}
	if isNegative && c.Follows(spark) && !m.has("S", "MI", "PR") {
		refuse()
	}
	expected := maskedNumber.FindStringSubmatch(m.write(n))
	if expected == nil || !slices.Equal(expected[1:4], found[1:4]) && digits != "" || expected[5] != after {
		panic(unsure)
	}
	return c.signedNumber(digits+"."+fraction, isNegative)
}}

func (c *Context) readHexadecimal(digits string, places int) value.Value {
	c.giveUpIf(digits == "" || strings.ContainsAny(digits, " +-_"))
	number, isValid := new(apd.BigInt).SetString(digits, 16)
	if !isValid || len(digits) > places {
		fault.Refuse(dialect.BadNumber, fault.About{Value: digits, Type: "number"})
	}
	return value.Decimal(apd.NewWithBigInt(number, 0))
}

func (c *Context) signedNumber(digits string, isNegative bool) value.Value {
	if isNegative {
		digits = "-" + digits
	}
	return c.As(value.Text(digits), value.TextType, value.DecimalType)
}

// PostgreSQL passes over whatever is no digit in a digit's place, and over as many characters as the mask has of text.
var _ = define(&Function{
	Names:     Names{"TO_NUMBER": postgres | redshift},
	Signature: "(string text, format text) numeric",
	Stable:    postgres,
	Eval: func(c *Context, v []value.Value) value.Value {
		r := numberReading{mask: c.numberMask(v[1].Text), rest: v[0].Text}
		for _, token := range r.mask.tokens {
			if r.rest != "" {
				r.read(token)
			}
		}
		whole, _, _ := strings.Cut(r.digits, ".")
		switch {
		case r.mask.has("TH", "th", "PL", "SG"), c.Follows(redshift) && (r.rest != "" || strings.ContainsAny(v[0].Text, allLetters)):
			panic(c.notEmulated())
		case len(strings.TrimLeft(whole, "0")) > len(r.mask.whole):
			fault.Refuse(dialect.OutOfRange, fault.About{Value: v[0].Text, Type: "numeric"})
		}
		return c.signedNumber(r.digits, r.sign == '-')
	},
})

type numberReading struct {
	mask         *numberMask
	rest, digits string
	sign         byte
}

func (r *numberReading) skip() {
	_, size := utf8.DecodeRuneInString(r.rest)
	r.rest = r.rest[size:]
}

func (r *numberReading) startsWith(chars string) bool {
	return r.rest != "" && strings.Contains(chars, r.rest[:1])
}

func (r *numberReading) read(token string) {
	switch {
	case token == "9" || token == "0" || token == ".":
		r.readPlace(token)
	case token == ",":
		r.rest = strings.TrimPrefix(r.rest, ",")
	case token == "MI" && r.startsWith("-"):
		r.sign = '-'
		r.skip()
	case token[0] == '"', (token == "L" || token == "MI") && !r.startsWith(decimalDigits+".,+-"):
		r.skip()
	}
}

func (r *numberReading) readPlace(token string) {
	r.rest = strings.TrimPrefix(r.rest, " ")
	if token != "." && r.sign == 0 && strings.Trim(r.digits, ".") == "" && (r.startsWith("+-") || r.mask.has("PR") && r.startsWith("<")) {
		r.sign = strings.Replace(r.rest, "<", "-", 1)[0]
		r.skip()
	}
	_, fraction, hasPoint := strings.Cut(r.digits, ".")
	isDigit := r.startsWith(decimalDigits)
	switch {
	case isDigit && hasPoint && len(fraction) == len(r.mask.fraction):
	case isDigit, r.startsWith(".") && r.mask.has(".") && !hasPoint:
		r.digits += r.rest[:1]
		if r.sign == 0 && r.mask.has("S") && len(r.rest) > 1 && strings.ContainsAny(r.rest[1:2], "+-") {
			r.sign = r.rest[1]
			r.skip()
		}
	case r.sign == 0 && r.digits != "" && r.mask.has("MI") && r.startsWith("+-"):
		r.sign = r.rest[0]
	}
	r.skip()
}

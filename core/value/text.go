package value

import (
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/types"
)

// ThreeByteText is the name of a text type whose character set ends at U+FFFF.
const ThreeByteText = "UTF8MB3 TEXT"

func (c *conversion) toText() Value {
	isComputedZero := c.source.Kind == types.Decimal && c.from.Precision == 0 && c.source.IsFinite() && c.source.Decimal().IsZero()
	if isComputedZero && c.mode == Store && c.Numbers.Decimals == dialect.FourMorePlaces {
		panic(fault.NotEmulated("storing a computed zero as text, which may or may not keep its places,"))
	}
	content := c.spell()
	const widestFloat = 22
	if c.source.Kind == types.Float && c.Follows(dialect.MySQL) && len(content) > widestFloat && strings.Contains(content, "e") {
		panic(fault.NotEmulated("a float of this many digits as text, which may lose the last,"))
	}
	if c.to.CodePage || c.to.Name == ThreeByteText {
		if narrowed := narrow(content, c.to); narrowed != content && c.Text.CodePageLiterals {
			c.lose(tap.Altered, Describe(c.to)+" holds only the characters of code page 1252")
			content = narrowed
		} else if narrowed != content {
			c.tolerate(dialect.BadValue, "the column's character set lacks some of its characters")
			content = narrowed
		}
	}
	if c.Text.CharIsASCII && c.to.Padded && c.mode == Store && utf8.RuneCountInString(content) != len(content) {
		c.refuse(dialect.BadValue)
	}
	if c.to.Length > 0 {
		content = c.fitLength(content)
	}
	return c.String(content)
}

// spell returns the text that the source converts to.
func (c *conversion) spell() string {
	switch {
	case c.from.Kind == types.Text && c.from.Padded && !c.to.Padded && c.Text.Padding == dialect.PaddingShown:
		return strings.TrimRight(c.source.Text, " ")
	case c.source.Kind == types.Text:
		return c.source.Text
	case c.from.Padded && c.from.Kind.IsNumeric():
		panic(fault.NotEmulated("the text of a ZEROFILL column"))
	case c.from.Kind == types.Binary && c.Text.BinaryIsText && c.mode != Operand && !utf8.ValidString(c.source.Text):
		panic(fault.NotEmulated("text from bytes that are not UTF-8"))
	case c.from.Kind == types.Binary && c.Follows(dialect.BigQuery):
		if !utf8.ValidString(c.source.Text) {
			c.refuse(dialect.BadValue)
		}
		return c.source.Text
	case HasOwnScale(c.from):
		return c.source.Decimal().Text('f')
	case c.from.Kind == types.Array && c.Follows(dialect.Spark):
		return c.spellArray()
	case c.from.Kind.IsTemporal():
		return c.spellTime()
	case c.from.Kind == types.Binary && !c.Text.BinaryIsText && c.Typing != dialect.LiteralsAdapt:
		panic(fault.NotEmulated("converting %s to text without a format", Describe(c.from)))
	case c.IsMoney(c.from):
		return Rescale(c.source.Decimal(), 2, apd.RoundHalfUp).Text('f')
	case c.from.Kind == types.Float && c.Follows(dialect.Transact):
		return WithLongExponent(fmt.Sprintf("%.6g", c.source.Float))
	case c.from.Kind == types.Float:
		return c.spellFloat()
	}
	printed := c.Print(c.source, c.from)
	if c.Follows(dialect.Oracle|dialect.Db2) && c.from.Kind == types.Decimal && strings.HasPrefix(strings.TrimPrefix(printed, "-"), "0.") {
		return strings.Replace(printed, "0.", ".", 1)
	}
	return printed
}

// WithLongExponent gives a printed float's exponent three digits, as SQL Server does.
func WithLongExponent(printed string) string {
	digits, exponent, hasOne := strings.Cut(printed, "e")
	if !hasOne {
		return printed
	}
	return fmt.Sprintf("%se%s%03s", digits, exponent[:1], exponent[1:])
}

func (c *conversion) spellArray() string {
	items := make([]string, len(c.source.Items()))
	for i, item := range c.source.Items() {
		items[i] = "null"
		if !item.IsNull() {
			items[i] = c.As(item, c.from.Element, TextType).Text
		}
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// droppedSpaces lists the characters that may be cut from the end of a text without an error.
func (c *conversion) droppedSpaces() string {
	switch {
	case !c.Text.TrimsSurplusSpaces, c.mode == Cast && c.Follows(dialect.MySQL):
		return ""
	case c.mode == Store && c.Follows(dialect.MySQL|dialect.MariaDB):
		return " \t\n\v\f\r"
	}
	return " "
}

func (c *conversion) fitLength(content string) string {
	end, length := len(content), 0
	for at, char := range content {
		size := 1
		if c.to.CountsBytes && !c.to.CodePage {
			size = utf8.RuneLen(char)
		} else if c.Text.CountsUTF16 {
			size = utf16.RuneLen(char)
		}
		if length+size > c.to.Length {
			end = at
			break
		}
		length += size
	}
	reason := func() string { return Describe(c.to) + " is too short for it" }
	switch {
	case end == len(content):
	case strings.TrimLeft(content[end:], c.droppedSpaces()) == "":
		if c.mode == Store && c.Follows(dialect.MySQL|dialect.MariaDB) && c.from.Name == "VARCHAR" && c.from.Length > 0 && !c.to.Padded {
			panic(fault.Unsure("Whether %s drops the spaces that it has no room for, or refuses them, hangs on how the column is copied.", Describe(c.to)))
		}
		c.lose(tap.Rounded, Describe(c.to)+" drops the spaces that it has no room for")
	case c.mode == Store && c.Typing == dialect.TextIsGuessed && c.from.Kind == types.Float:
		panic(fault.NotEmulated("rounding a float to the length of a text"))
	case c.Follows(dialect.Transact) && c.from.Kind == types.UUID:
		panic(fault.Reject("Msg 8170: Insufficient result space to convert uniqueidentifier value to char."))
	case c.Follows(dialect.Oracle) && c.from.Kind.IsNumeric() && c.mode == Cast:
		panic(fault.Reject("ORA-25137: Data value out of range"))
	case c.Follows(dialect.Transact) && c.from.Kind.IsNumeric():
		if c.from.Kind != types.Integer || c.from.Bits > 32 || !c.to.CodePage {
			panic(fault.Reject("Msg 8115: Arithmetic overflow error converting %s to data type %s.", content, Describe(c.to)))
		}
		c.lose(tap.Altered, reason())
		content, end, length = "*", 1, 1
	case c.mode == Cast && !c.Text.CastRefusesLong && c.Typing != dialect.TextIsGuessed:
		c.lose(tap.Altered, reason())
	case c.mode == Cast && c.Follows(dialect.MariaDB) && c.from.Kind == types.Text:
		c.lose(tap.Altered, reason())
	case c.mode == Cast && c.Typing == dialect.TextIsGuessed:
		c.tolerate(dialect.BadValue, reason())
	default:
		c.tolerate(dialect.TooLong, reason())
	}
	content = content[:end]
	switch {
	case !c.to.Padded || c.mode == Cast && c.Text.Padding == dialect.PaddingDropped:
		return content
	case c.Text.Padding == dialect.PaddingDropped:
		return strings.TrimRight(content, " ")
	}
	CheckSize(int64(c.to.Length))
	return content + strings.Repeat(" ", c.to.Length-length)
}

// narrow replaces the characters that a text type's character set lacks.
func narrow(content string, to *types.Type) string {
	if to.CodePage {
		return dialect.InCodePage(content)
	}
	return dialect.InThreeBytes(content)
}

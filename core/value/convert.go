package value

import (
	"encoding/hex"
	"slices"
	"strings"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/types"
)

// Mode is the occasion of a conversion.
type Mode uint8

// The occasions, from the least to the most permissive.
const (
	Operand Mode = iota // to meet another value, or to suit a function
	Store               // into a column
	Cast                // because the statement says so
	Spelled             // in a literal such as DATE '2026-01-31', whose form no setting changes
)

// Change is what a conversion lost. Its Reason is empty when nothing was.
type Change struct {
	Loss   tap.Loss
	Reason string
}

// conversion is one value on its way from one type to another.
type conversion struct {
	*Session
	source   Value
	from, to *types.Type
	mode     Mode
	change   Change
}

// Convert turns a value into another type as the target would, or raises the target's error.
// Whether the target allows it for these types at all is for the caller to check.
func (s *Session) Convert(v Value, from, to *types.Type, mode Mode) (Value, Change) {
	if v.IsNull() {
		return v, Change{}
	}
	c := conversion{Session: s, source: v, from: from, to: to, mode: mode}
	return c.run(), c.change
}

// As is Convert for callers that do not report what was lost.
func (s *Session) As(v Value, from, to *types.Type) Value {
	converted, _ := s.Convert(v, from, to, Cast)
	return converted
}

func (c *conversion) run() Value {
	switch {
	case c.to.Kind == types.Any || c.to.Kind == types.Unknown:
		return c.box()
	case c.source.Kind == types.Any:
		var converted Value
		c.source, c.from = c.source.Unbox()
		fault.Guessing(c.Errors, func() { converted = c.run() })
		return converted
	case c.from.Kind == types.JSON && c.to.Kind != types.JSON:
		if c.unwrap(); c.source.IsNull() {
			return Null
		}
	}
	c.source = c.Settle(c.source, c.settledType())
	switch c.to.Kind {
	case types.Boolean:
		return c.toBoolean()
	case types.Integer, types.Decimal, types.Float:
		return c.toNumber()
	case types.Text:
		return c.toText()
	case types.Binary:
		return c.toBinary()
	case types.Date, types.Time, types.Timestamp, types.TimestampTZ:
		if c.to == ComparedTimeType && c.source.Kind == types.Text {
			return c.toComparedTime()
		}
		return c.toTime()
	case types.Interval:
		return c.toInterval()
	case types.UUID:
		return c.toUUID()
	case types.Enum:
		return c.toEnum()
	case types.JSON:
		return c.toJSON()
	default:
		return c.toList()
	}
}

// settledType keeps the hidden digits of a quotient for as long as it stays a number.
func (c *conversion) settledType() *types.Type {
	if c.to.Kind.IsNumeric() || c.to.Kind == types.Boolean {
		return DecimalType
	}
	return c.from
}

func (c *conversion) box() Value {
	switch c.from.Kind {
	case types.Array:
		return Box(c.As(c.source, c.from, plainType(types.Array)), c.from)
	case types.Struct:
		return Box(c.Document(c.ToNode(c.source, c.from)), JSONType)
	}
	return Box(c.Settle(c.source, c.from), c.from)
}

func (c *conversion) lose(loss tap.Loss, reason string) {
	if loss >= c.change.Loss {
		c.change = Change{loss, reason}
	}
}

func (c *conversion) refuse(condition dialect.Condition) {
	fault.Refuse(condition, fault.About{Value: c.Print(c.source, c.from), Type: Describe(c.to), Other: Describe(c.from)})
}

// tolerate refuses the value, unless the target carries on with a guess here.
func (c *conversion) tolerate(condition dialect.Condition, reason string) {
	if c.Typing != dialect.TextIsGuessed || c.Writing {
		c.refuse(condition)
	}
	c.lose(tap.Altered, reason)
}

func (c *conversion) notEmulated() *fault.Fault {
	return fault.NotEmulated("converting %s to %s", Describe(c.from), Describe(c.to))
}

// text returns the source if it is a text, and gives up otherwise.
func (c *conversion) text() string {
	if !c.isText() {
		panic(c.notEmulated())
	}
	return c.source.Text
}

// blanks are those of ASCII. No database passes over another, such as the no-break space that spreadsheets leave.
const blanks = " \t\n\v\f\r"

func trimBlanks(s string) string { return strings.Trim(s, blanks) }

// trimmed returns the source's text without the blanks around it.
func (c *conversion) trimmed() string {
	if c.Follows(dialect.Transact) {
		return c.trimmedOnTransact(c.text())
	}
	content := trimBlanks(c.text())
	if c.Follows(dialect.Oracle|dialect.Snowflake|dialect.Db2) && content != strings.Trim(c.source.Text, " ") {
		panic(fault.Unsure("Whether a tab or a line break around '%.40s' is passed over in %s is not known.", content, Describe(c.to)))
	}
	return content
}

// trimmedOnTransact leaves the blanks that SQL Server does not pass over, which differ from type to type.
func (c *conversion) trimmedOnTransact(content string) string {
	leading, trailing := " ", " "
	switch {
	case c.to.Kind == types.Float:
		leading = blanks
	case c.IsMoney(c.to):
		trailing = blanks
	case c.to.Kind.IsTemporal() && !c.Ticks(c.to):
		leading, trailing = " \t", " \t"
	}
	return strings.TrimRight(strings.TrimLeft(content, leading), trailing)
}

func (c *conversion) isText() bool {
	return c.source.Kind == types.Text || c.source.Kind == types.Binary && c.Text.BinaryIsText
}

func (c *conversion) toBoolean() Value {
	if c.source.Kind.IsNumeric() {
		truth := Bool(c.source.Real() != 0)
		if c.mode == Store && Compare(truth, c.source, 0) != 0 {
			c.lose(tap.Altered, "every number but 0 counts as true")
		}
		return truth
	}
	word := " " + strings.ToLower(c.trimmed()) + " "
	oneWord := strings.Count(word, " ") == 2
	switch {
	case oneWord && strings.Contains(c.TrueWords, word):
		return Bool(true)
	case oneWord && strings.Contains(c.FalseWords, word):
		return Bool(false)
	case !c.BooleansAreNumbers, c.Follows(dialect.Transact) && strings.ContainsAny(word, ".e"):
		c.refuse(dialect.BadBoolean)
	}
	c.source = c.readNumber()
	return c.toBoolean()
}

func (c *conversion) toBinary() Value {
	content := c.source.Text
	switch {
	case c.source.Kind == types.Binary:
	case c.Follows(dialect.BigQuery|dialect.Spark|dialect.Redshift) && c.source.Kind == types.Text:
	case c.Follows(dialect.Snowflake) && c.source.Kind == types.Text:
		decoded, err := hex.DecodeString(content)
		if err != nil {
			panic(fault.Reject("100115 (22000): The following string is not a legal hex-encoded value: '%.40s'", content))
		}
		content = string(decoded)
	case c.Text.BinaryIsText:
		content = c.Print(c.source, c.from)
		if c.source.Kind == types.Float && c.to.Length > 0 && len(content) > c.to.Length { // it is rounded to fit
			panic(c.notEmulated())
		}
	case c.Text.BinaryPrefix == `\x` && strings.HasPrefix(c.text(), `\x`):
		decoded, err := hex.DecodeString(strings.Join(strings.Fields(content[2:]), ""))
		if err != nil {
			c.refuse(dialect.BadValue)
		}
		content = string(decoded)
	case c.Text.BinaryPrefix != `\x` || strings.Contains(content, `\`):
		panic(c.notEmulated())
	}
	if limit := c.to.Length; limit > 0 && len(content) > limit {
		c.tolerate(dialect.TooLong, "the column is too short for it")
		content = content[:limit]
	} else if c.to.Padded {
		content += strings.Repeat("\x00", max(limit-len(content), 0))
	}
	return Bytes(content)
}

func (c *conversion) toUUID() Value {
	const length = 36
	written := strings.Trim(c.text(), "{}")
	if c.Follows(dialect.Transact) && len(written) > length { // it reads no further
		written = written[:length]
	}
	digits := strings.ReplaceAll(written, "-", "")
	if _, err := hex.DecodeString(digits); err != nil || len(digits) != 32 || c.Follows(dialect.Transact) && len(written) != length {
		c.refuse(dialect.BadValue)
	}
	if digits = strings.ToLower(digits); c.Text.BinaryPrefix == "0x" {
		digits = strings.ToUpper(digits)
	}
	return Text(digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:])
}

func (c *conversion) toEnum() Value {
	collation := c.Text.Collation
	if c.to.KeepsText {
		collation = dialect.IgnoresTrailingSpaces
	}
	wanted := c.text()
	if c.Typing == dialect.TextIsGuessed {
		wanted = strings.TrimRight(wanted, " ")
	}
	at := slices.IndexFunc(c.to.Labels, func(label string) bool { return CompareText(label, wanted, collation) == 0 })
	if at >= 0 {
		return Text(c.to.Labels[at])
	}
	if _, rest := scanNumber(trimBlanks(wanted)); rest == "" && trimBlanks(wanted) != "" && c.Typing == dialect.TextIsGuessed {
		panic(fault.NotEmulated("a number as the position of an ENUM's value"))
	}
	c.tolerate(dialect.BadValue, "it is none of the ENUM's values")
	return Text("")
}

func (c *conversion) toList() Value {
	if c.source.Kind == types.Text && c.to.Kind == types.Array && c.Typing == dialect.LiteralsAdapt {
		c.source, c.from = c.readArray(), ArrayOf(TextType)
	}
	if c.from.Kind != c.to.Kind {
		panic(c.notEmulated())
	}
	items := slices.Clone(c.source.Items())
	if c.to.Kind == types.Struct && len(items) != len(c.to.Fields) {
		c.refuse(dialect.WrongType)
	}
	for i, item := range items {
		from, to := c.from.Element, c.to.Element
		if c.to.Kind == types.Struct {
			from, to = &c.from.Fields[i].Type, &c.to.Fields[i].Type
		}
		if item.IsNull() && c.mode == Store && c.to.Kind == types.Array && c.Typing == dialect.LiteralsMakeDates {
			panic(fault.Reject("Array cannot have a null element"))
		}
		var change Change
		if items[i], change = c.Convert(item, from, to, c.mode); change.Reason != "" {
			c.lose(change.Loss, change.Reason)
		}
	}
	return List(items)
}

// readArray reads a literal such as {a,"b c",NULL}.
func (c *conversion) readArray() Value {
	body, opened := strings.CutPrefix(trimBlanks(c.source.Text), "{")
	body, closed := strings.CutSuffix(body, "}")
	if strings.HasPrefix(body, "[") && !opened && strings.Contains(body, "]=") {
		panic(fault.NotEmulated("an array with bounds of its own"))
	}
	if !opened || !closed {
		c.refuse(dialect.BadValue)
	}
	var items []Value
	for body = trimBlanks(body); body != ""; {
		var item Value
		item, body = c.readArrayItem(body)
		items = append(items, item)
		rest, more := strings.CutPrefix(trimBlanks(body), ",")
		if body = trimBlanks(rest); more == (body == "") {
			c.refuse(dialect.BadValue)
		}
	}
	return List(items)
}

func (c *conversion) readArrayItem(body string) (Value, string) {
	if body[0] == '{' {
		panic(fault.NotEmulated("an array of arrays"))
	}
	var item strings.Builder
	quoted, at := body[0] == '"', 0
	if quoted {
		at++
	}
	for ; at < len(body) && body[at] != '"' && (quoted || body[at] != ','); at++ {
		if body[at] == '\\' && at+1 < len(body) {
			at++
		}
		item.WriteByte(body[at])
	}
	switch bare := trimBlanks(item.String()); {
	case quoted && at < len(body):
		return Text(item.String()), body[at+1:]
	case quoted || bare == "" || strings.ContainsAny(body[:at], "{}") && !strings.Contains(body[:at], `\`):
		c.refuse(dialect.BadValue)
	case !strings.EqualFold(bare, "null"):
		return Text(bare), body[at:]
	}
	return Null, body[at:]
}

package value

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/types"
)

// ParseJSON reads a JSON text, or raises the target's error.
func (s *Session) ParseJSON(content string) *data.Value {
	if s.Follows(dialect.Snowflake|dialect.Oracle) && !json.Valid([]byte(content)) {
		content = s.tightened(content)
	}
	node, err := data.Parse(content)
	valid := json.Valid([]byte(content))
	isLax := !valid && (s.JSON.Indented && relaxedJSON(content, err) || s.Follows(dialect.MariaDB) && lacksFraction(content))
	if valid && err != nil || isLax {
		panic(fault.NotEmulated("the JSON text '%.40s'", content))
	} else if !valid {
		fault.Refuse(dialect.BadJSON, fault.About{Value: content})
	}
	if s.JSON.FractionsAreFloats {
		return s.withFloats(node)
	}
	return node
}

// lacksFraction reports whether a text may hold a number that ends in its point.
func lacksFraction(content string) bool {
	return strings.HasSuffix(content, ".") && span(content, 0, digitChars+"-") == len(content)-1 ||
		strings.Contains(content, ".,") || strings.Contains(content, ".]") || strings.Contains(content, ".}")
}

// withFloats makes a float of each number that is not an integer of 64 bits.
func (s *Session) withFloats(node *data.Value) *data.Value {
	switch node.Kind() {
	case data.Array:
		items := slices.Clone(node.Items())
		for i, item := range items {
			items[i] = s.withFloats(item)
		}
		return data.NewArray(items...)
	case data.Object:
		members := node.Members()
		for i, member := range members {
			members[i].Value = s.withFloats(member.Value)
		}
		return data.NewObject(members...)
	case data.Number:
		if node.Written() == "-0" {
			return data.NewNumber(0)
		}
		_, signedErr := strconv.ParseInt(node.Written(), 10, 64)
		_, unsignedErr := strconv.ParseUint(node.Written(), 10, 64)
		if signedErr != nil && unsignedErr != nil {
			return s.ToNode(Float(node.Number()), FloatType)
		}
	}
	return node
}

// relaxedJSON reports whether an invalid text may be one of the looser forms that Snowflake's parser takes:
// single quotes, bare keys, trailing commas.
func relaxedJSON(content string, parseError error) bool {
	depth := 0
	for _, token := range looseToken().FindAllString(content, -1) {
		depth += map[string]int{"[": 1, "{": 1, "]": -1, "}": -1}[token]
	}
	if depth != 0 && parseError != nil && !strings.Contains(content, "'") {
		return false
	}
	isUnquoted := !strings.Contains(content, `"`) && strings.ContainsAny(content, "{['")
	return parseError == nil || isUnquoted || looseKey().MatchString(content)
}

var looseKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[{,]\s*(\w+|'[^']*')\s*:`) })

// Node returns the content of a JSON value.
func (v Value) Node() *data.Value {
	node, err := data.Parse(v.Text)
	if err != nil {
		panic(fault.NotEmulated("JSON that nests deeper than %d levels", data.MaxDepth))
	}
	return node
}

// Document returns JSON as the target keeps it, and NULL for what is undefined.
func (s *Session) Document(node *data.Value) Value {
	if node.Kind() == data.Undefined || IsHole(node) {
		return Null
	}
	return RawJSON(writeJSON(node, s.JSON))
}

// RawJSON returns valid JSON text as it is written.
func RawJSON(content string) Value {
	CheckSize(int64(len(content)))
	return Value{Kind: types.JSON, Text: content}
}

func writeJSON(node *data.Value, style dialect.JSONRules) string {
	var out strings.Builder
	comma, colon := ",", ":"
	if style.Spaced {
		comma, colon = ", ", ": "
	}
	var write func(node *data.Value)
	write = func(node *data.Value) {
		switch node.Kind() {
		case data.Array:
			out.WriteByte('[')
			for i, item := range node.Items() {
				out.WriteString(comma[:min(i, 1)*len(comma)])
				write(item)
			}
			out.WriteByte(']')
		case data.Object:
			out.WriteByte('{')
			for i, key := range SortedKeys(node, style.KeyOrder) {
				out.WriteString(comma[:min(i, 1)*len(comma)] + `"` + data.Escape(key) + `"` + colon)
				write(node.Get(key))
			}
			out.WriteByte('}')
		case data.Number:
			out.WriteString(writeJSONNumber(node.Written(), style))
		default:
			out.WriteString(node.JSON())
		}
	}
	write(node)
	return out.String()
}

func writeJSONNumber(written string, style dialect.JSONRules) string {
	d, rest := scanNumber(written)
	if style.KeyOrder == dialect.AsWritten || style.FractionsAreFloats || d == nil || rest != "" {
		return written
	}
	if style.Indented && strings.ContainsAny(written, "eE") { // to Snowflake, that is a float
		return strconv.FormatFloat(Decimal(d).Real(), 'e', 15, 64)
	}
	if style.KeyOrder == dialect.Alphabetical {
		d.Reduce(d)
	}
	return Decimal(d).Decimal().Text('f')
}

// SortedKeys returns an object's keys in the order that the target keeps them.
func SortedKeys(node *data.Value, order dialect.KeyOrder) []string {
	if order == dialect.AsWritten {
		return node.Keys()
	}
	return slices.SortedFunc(slices.Values(node.Keys()), func(a, b string) int {
		if order == dialect.ShortestFirst && len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	})
}

// IndentJSON lays a document out with a line for each part.
func IndentJSON(content string) string { return indentJSON(content) }

func indentJSON(content string) string {
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(content), "", "  ") // we wrote it
	return ShowHoles(out.String())
}

// ToNode returns the JSON for a value of any type.
func (s *Session) ToNode(v Value, t *types.Type) *data.Value {
	switch {
	case v.IsNull():
		return data.NewNull()
	case v.Kind == types.Any:
		return s.ToNode(v.Unbox())
	case v.Kind == types.JSON:
		return v.Node()
	case t.Kind == types.Boolean:
		return data.NewBool(v.IsTrue())
	case !v.IsFinite() && s.Follows(dialect.Postgres):
		return data.NewString(s.Print(v, t))
	case !v.IsFinite():
		panic(fault.NotEmulated("JSON of a value that is infinite or undefined"))
	case v.Kind == types.Float && s.Follows(dialect.Snowflake):
		return data.ParseNumber(strconv.FormatFloat(v.Float, 'e', 15, 64))
	case v.Kind == types.Float && s.JSON.FractionsAreFloats && !strings.ContainsAny(s.Print(v, FloatType), ".e"):
		return data.ParseNumber(s.Print(v, FloatType) + ".0")
	case t.Kind >= types.Time && t.Kind <= types.TimestampTZ && s.Follows(dialect.MySQL):
		return data.NewString(s.Print(v, WithDigits(t, 6)))
	case v.Kind.IsNumeric():
		return data.ParseNumber(s.Print(v, t))
	case t.Kind == types.Array:
		items := make([]*data.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = s.ToNode(item, t.Element)
			if item.IsNull() && s.Follows(dialect.Snowflake) {
				items[i] = Hole()
			}
		}
		return data.NewArray(items...)
	case t.Kind == types.Struct:
		members := make([]data.Member, len(t.Fields))
		for i, item := range v.Items() {
			members[i] = data.Member{Key: t.Fields[i].Name, Value: s.ToNode(item, &t.Fields[i].Type)}
		}
		return data.NewObject(members...)
	case (t.Kind == types.Timestamp || t.Kind == types.TimestampTZ) && v.Time().Year() < 1:
		panic(fault.NotEmulated("a time before the year 1 in JSON"))
	case t.Kind == types.Timestamp && s.Typing <= dialect.LiteralsAdapt:
		return data.NewString(v.Time().Format("2006-01-02T15:04:05.999999"))
	case t.Kind == types.TimestampTZ && s.Typing == dialect.LiteralsAdapt:
		return data.NewString(s.Local(v, t).Format("2006-01-02T15:04:05.999999-07:00"))
	}
	return data.NewString(s.Print(v, t))
}

// FromNode returns the scalar that a JSON node holds. An array or an object stays JSON.
func (s *Session) FromNode(node *data.Value) (Value, *types.Type) {
	switch node.Kind() {
	case data.Undefined, data.Null:
		return Null, NullType
	case data.Bool:
		return Bool(node.Truthy()), BooleanType
	case data.Number:
		return s.Numeral(node.Written())
	case data.String:
		return s.String(node.Text()), TextType
	}
	return s.Document(node), JSONType
}

// unwrap replaces a JSON source by the scalar or text that converts in its place.
func (c *conversion) unwrap() {
	if c.JSON.Variant || c.to.Kind != types.Text && !c.JSON.IsText {
		if c.Follows(dialect.MySQL) && c.source.Node().Kind() == data.Null && c.to.Kind.IsNumeric() { // it is no NULL there
			c.source, c.from = Text("null"), TextType
			return
		}
		c.source, c.from = c.FromNode(c.source.Node())
		if c.Typing == dialect.LiteralsAdapt && !c.from.Kind.IsNumeric() && c.from.Kind != c.to.Kind {
			c.refuse(dialect.WrongType)
		}
	}
	if c.from.Kind == types.JSON {
		c.source, c.from = Text(ShowHoles(c.source.Text)), TextType
	}
}

func (c *conversion) toJSON() Value {
	var node *data.Value
	switch {
	case c.Follows(dialect.Snowflake) && c.source.Kind == types.JSON && (c.to.Name == "ARRAY" || c.to.Name == "OBJECT"):
		return c.toContainer()
	case c.source.Kind == types.JSON && (c.to.KeepsText || !c.from.KeepsText):
		return c.source
	case c.source.Kind == types.JSON, c.JSON.Variant, c.mode == Operand && c.Follows(dialect.MySQL):
		node = c.ToNode(c.source, c.from)
	case c.source.Kind == types.Binary && c.Follows(dialect.MySQL):
		panic(fault.Reject("Error 3144: Cannot create a JSON value from a string with CHARACTER SET 'binary'."))
	case c.JSON.IsText:
		content := c.Print(c.source, c.from)
		c.ParseJSON(content)
		return RawJSON(content)
	case c.to.KeepsText:
		c.ParseJSON(c.text())
		return RawJSON(c.source.Text)
	default:
		node = c.ParseJSON(c.text())
		if c.Typing == dialect.LiteralsAdapt && strings.Contains(strings.ReplaceAll(c.source.Text, `\\`, ""), `\u0000`) {
			c.refuse(dialect.BadJSON)
		}
	}
	return c.Document(node)
}

// toContainer makes Snowflake's ARRAY or OBJECT of a VARIANT.
func (c *conversion) toContainer() Value {
	switch node := c.source.Node(); {
	case node.Kind() == data.Null:
		return Null
	case c.to.Name == "ARRAY" && node.Kind() != data.Array:
		return c.Document(data.NewArray(node))
	case c.to.Name == "OBJECT" && node.Kind() != data.Object:
		panic(fault.Reject("100071 (22000): Failed to cast variant value %.40s to OBJECT", node.JSON()))
	}
	return c.source
}

// CompareJSON orders two documents as PostgreSQL does.
func CompareJSON(a, b *data.Value) int { return compareJSON(a, b, 0) }

// compareDocuments is compareJSON for whole values. Only PostgreSQL's collation applies within them, and it puts an empty
// array first.
func compareDocuments(a, b *data.Value, collation dialect.Collation) int {
	isEmpty := func(node *data.Value) bool { return node.Kind() == data.Array && len(node.Items()) == 0 }
	switch {
	case collation&dialect.SymbolsLast == 0:
		return compareJSON(a, b, 0)
	case isEmpty(a) && !isEmpty(b):
		return -1
	case isEmpty(b) && !isEmpty(a):
		return 1
	}
	return compareJSON(a, b, collation)
}

// compareJSON orders two documents: by kind, then by size, then by content.
func compareJSON(a, b *data.Value, collation dialect.Collation) int {
	rank := func(node *data.Value) int {
		return slices.Index([]data.Kind{data.Null, data.String, data.Number, data.Bool, data.Array, data.Object}, node.Kind())
	}
	if order := cmp.Or(rank(a)-rank(b), len(a.Items())-len(b.Items())); order != 0 {
		return order
	}
	switch a.Kind() {
	case data.Array:
		return slices.CompareFunc(a.Items(), b.Items(), func(x, y *data.Value) int { return compareJSON(x, y, collation) })
	case data.Object:
		return slices.CompareFunc(SortedKeys(a, dialect.ShortestFirst), SortedKeys(b, dialect.ShortestFirst), func(x, y string) int {
			return cmp.Or(CompareText(x, y, collation), compareJSON(a.Get(x), b.Get(y), collation))
		})
	case data.String:
		return CompareText(a.Text(), b.Text(), collation)
	case data.Number:
		x, _ := scanNumber(a.Written())
		if y, _ := scanNumber(b.Written()); x != nil && y != nil {
			return x.Cmp(y)
		}
	}
	return cmp.Compare(a.Number(), b.Number())
}

// ContainsJSON reports whether outer holds everything that inner holds.
func ContainsJSON(outer, inner *data.Value) bool {
	switch {
	case outer.Kind() != inner.Kind():
		return false
	case inner.Kind() == data.Object:
		return !slices.ContainsFunc(inner.Keys(), func(key string) bool { return !ContainsJSON(outer.Get(key), inner.Get(key)) })
	case inner.Kind() == data.Array:
		return !slices.ContainsFunc(inner.Items(), func(wanted *data.Value) bool {
			return !slices.ContainsFunc(outer.Items(), func(item *data.Value) bool { return ContainsJSON(item, wanted) })
		})
	}
	return CompareJSON(outer, inner) == 0
}

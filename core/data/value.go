// Package data holds JSON values as JavaScript sees them. A value read from the user's input remembers
// its place there, so whatever passes the pointer along keeps provenance for free.
package data

import "sqlrehearse/core/text"

// Kind is a value's JavaScript type, with arrays and null told apart from objects.
type Kind uint8

// The kinds of value.
const (
	Undefined Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

func (kind Kind) String() string {
	return [...]string{"undefined", "null", "boolean", "number", "string", "array", "object"}[kind]
}

// Value is an immutable JSON value, or undefined. A nil *Value is undefined too.
type Value struct {
	kind   Kind
	root   root  // which of the user's data it is the whole of
	index  int32 // among the parent's items, or missing
	start  int32
	end    int32
	number float64
	text   string // a string's content, a number as it was written, or the key that is missing
	parent *Value
	nested *nested

	derivation *derivation
}

type nested struct {
	*naming // nil for an array
	items   []*Value
}

// naming is an object's keys. The records of a list mostly share one.
type naming struct {
	keys  []string
	byKey map[string]int // only for objects too wide to search
}

const searchableKeys = 16

// missing is the index of a field that its parent lacks.
const missing = -1

// Member is one key of an object, with its value.
type Member struct {
	Key   string
	Value *Value
}

// NewNull returns null.
func NewNull() *Value { return &Value{kind: Null} }

// NewBool returns true or false.
func NewBool(b bool) *Value {
	if b {
		return &Value{kind: Bool, number: 1}
	}
	return &Value{kind: Bool}
}

// NewNumber returns a number.
func NewNumber(n float64) *Value { return &Value{kind: Number, number: n} }

// NewString returns a string.
func NewString(s string) *Value { return &Value{kind: String, text: s} }

// NewArray returns an array. The items keep their own provenance.
func NewArray(items ...*Value) *Value { return &Value{kind: Array, nested: &nested{items: items}} }

// NewObject returns an object. The members keep their own provenance; of two with one key, the last counts.
func NewObject(members ...Member) *Value {
	object := &struct { // in one allocation
		value  Value
		nested nested
		naming naming
	}{}
	object.naming.keys = make([]string, 0, len(members))
	object.nested = nested{naming: &object.naming, items: make([]*Value, 0, len(members))}
	object.value = Value{kind: Object, nested: &object.nested}
	for _, member := range members {
		object.nested.set(member.Key, member.Value)
	}
	return &object.value
}

func (n *naming) find(key string) int {
	if n.byKey != nil {
		return n.byKey[key] - 1
	}
	for i, own := range n.keys {
		if own == key {
			return i
		}
	}
	return -1
}

func (n *nested) set(key string, value *Value) {
	if at := n.find(key); at >= 0 {
		n.items[at] = value
		return
	}
	n.keys, n.items = append(n.keys, key), append(n.items, value)
	if len(n.keys) > searchableKeys {
		if n.byKey == nil {
			n.byKey = map[string]int{}
		}
		for i := len(n.byKey); i < len(n.keys); i++ {
			n.byKey[n.keys[i]] = i + 1
		}
	}
}

// Kind returns the value's type. Whatever reads a value's content asks for it first, so a watch counts it as the read.
func (v *Value) Kind() Kind {
	if v == nil {
		return Undefined
	}
	v.note(Read)
	return v.kind
}

// Absent reports whether the value is undefined or null.
func (v *Value) Absent() bool {
	v.note(Found)
	return v == nil || v.kind <= Null
}

// Text returns a string's content, and "" for every other kind.
func (v *Value) Text() string {
	if v.Kind() != String {
		return ""
	}
	return v.text
}

// Written returns a number's digits as the user wrote them, which a double may not hold.
// For anything else it is String.
func (v *Value) Written() string {
	if v.Kind() == Number && v.text != "" {
		return v.text
	}
	return v.String()
}

// Items returns an array's items or an object's values, in the order written. The caller must not change them.
func (v *Value) Items() []*Value {
	if v == nil || v.nested == nil {
		return nil
	}
	return v.nested.items
}

// Keys returns an object's keys in the order written. The caller must not change them.
func (v *Value) Keys() []string {
	if v.Kind() != Object {
		return nil
	}
	return v.nested.keys
}

// Get follows object keys. What is missing comes back as an undefined value that knows where it would be.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		if v.Kind() == Object {
			if at := v.nested.find(key); at >= 0 {
				v = v.nested.items[at]
				v.note(Found)
				continue
			}
		}
		v = &Value{parent: v, index: missing, text: key}
	}
	return v
}

// Has reports whether an object has the key, even if it holds null.
func (v *Value) Has(key string) bool {
	if v.Kind() != Object {
		return false
	}
	at := v.nested.find(key)
	if at >= 0 {
		v.nested.items[at].note(Found)
	}
	return at >= 0
}

// At returns an array's item, or undefined.
func (v *Value) At(index int) *Value {
	if v.Kind() != Array || index < 0 || index >= len(v.nested.items) {
		return nil
	}
	return v.nested.items[index]
}

// Span is where the value stands in the text that it was read from; empty if it was not read.
func (v *Value) Span() text.Span {
	if v == nil {
		return text.Span{}
	}
	return text.Span{Start: int(v.start), End: int(v.end)}
}

// Placed returns a copy of the value that stands at span, for readers of formats other than JSON.
func (v *Value) Placed(span text.Span) *Value {
	placed := *v
	placed.start, placed.end = int32(span.Start), int32(span.End)
	return &placed
}

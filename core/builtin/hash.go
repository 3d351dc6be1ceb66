package builtin

import (
	"cmp"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/cockroachdb/apd/v3"

	"sqlrehearse/core/bulky"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// digest hashes the content of a text or of bytes. The result is hexadecimal where the call's type is text.
func (c *Context) digest(algorithm string, content value.Value) value.Value {
	sum := bulky.Digest(strings.ToLower(algorithm), nil, content.Text)
	switch strings.ToLower(algorithm) {
	case "sha224":
		sum = new(sha256.Sum224([]byte(content.Text)))[:]
	case "sha384":
		sum = new(sha512.Sum384([]byte(content.Text)))[:]
	}
	c.giveUpIf(sum == nil)
	if c.Type.Kind == types.Binary {
		return value.Bytes(string(sum))
	}
	return value.Text(hex.EncodeToString(sum))
}

// digestByName takes the algorithm from the function's name, and for SHA2 from its second argument.
func digestByName(c *Context, v []value.Value) value.Value {
	algorithm, _, _ := strings.Cut(c.Name, "_")
	switch algorithm {
	case "SHA":
		algorithm = "SHA1"
	case "SHA2":
		size := optional(v, 1, value.Int(256)).Int
		c.giveUpIf(size == 1 || len(v) == 1 && !c.Follows(snowflake) || size == 0 && c.Follows(snowflake))
		algorithm = "SHA" + strconv.FormatInt(cmp.Or(size, 256), 10)
	}
	return c.digest(algorithm, v[0])
}

var _ = define(&Function{
	Names: Names{
		"MD5": postgres | redshift | mysql | snowflake | spark, "MD5_HEX": snowflake,
		"SHA1": redshift | mysql | snowflake | spark, "SHA": redshift | mysql | spark, "SHA1_HEX": snowflake,
	},
	Signature: "(string text) text",
	Bind:      func(c *Call) *plan.Expr { return c.plain().Collated(nil) },
	Eval:      digestByName,
})

var _ = define(&Function{
	Names:     Names{"MD5": postgres | mysql | spark, "SHA1": mysql | spark},
	Signature: "(content bytes) text",
	Eval:      digestByName,
})

var _ = define(&Function{
	Names:     Names{"SHA2": redshift | mysql | snowflake | spark, "SHA2_HEX": snowflake},
	Signature: "(content any [, size integer]) text",
	Bind:      bindOnBytes,
	Eval:      digestByName,
})

var _ = define(&Function{
	Names: Names{
		"MD5": bigquery, "SHA1": bigquery, "SHA224": postgres, "SHA256": postgres | bigquery, "SHA384": postgres,
		"SHA512": postgres | bigquery, "MD5_BINARY": snowflake, "SHA1_BINARY": snowflake, "SHA2_BINARY": snowflake,
	},
	Signature: "(content any) bytes",
	Bind:      bindOnBytes,
	Eval:      digestByName,
})

var _ = define(&Function{
	Names:     Names{"STANDARD_HASH": oracle},
	Signature: "(string any [, algorithm text]) bytes",
	TakesNull: true,
	Eval: func(c *Context, v []value.Value) value.Value {

		c.giveUpIf(v[0].Kind != types.Text && v[0].Kind != types.Binary)
		return c.digest(optional(v, 1, value.Text("SHA1")).Text, v[0])
	},
})

// These are pgcrypto's.
var _ = define(&Function{
	Names:     Names{"DIGEST": postgres},
	Signature: "(content any, algorithm text) bytes",
	Bind:      bindOnTextOrBytes,
	Eval:      func(c *Context, v []value.Value) value.Value { return c.digest(v[1].Text, v[0]) },
})

var _ = define(&Function{
	Names:     Names{"HMAC": postgres},
	Signature: "(content text, key text, algorithm text) bytes",
	Eval: func(c *Context, v []value.Value) value.Value {
		sum := bulky.Digest(strings.ToLower(v[2].Text), append([]byte{}, v[1].Text...), v[0].Text)
		c.giveUpIf(sum == nil)
		return value.Bytes(string(sum))
	},
})

func bindOnTextOrBytes(c *Call) *plan.Expr {
	if c.Args[0].Type.Kind != types.Binary {
		c.Args[0] = c.AsText(c.Args[0])
	}
	return c.plain()
}

// A UUID of version 5 is a hash of a namespace and a name.
var _ = define(&Function{
	Names:     Names{"UUID_GENERATE_V5": postgres, "UUID_STRING": snowflake},
	Signature: "(namespace any, name text) text",
	Bind: func(c *Call) *plan.Expr {
		t := value.TextType
		if c.Follows(postgres) {
			t = value.UUIDType
		}
		return c.apply(c.function, t, c.Coerce(c.Args[0], t), c.Args[1])
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		namespace, err := hex.DecodeString(strings.ReplaceAll(v[0].Text, "-", ""))
		c.giveUpIf(err != nil || len(namespace) != 16)
		sum := bulky.Digest("sha1", nil, string(namespace)+v[1].Text)[:16]
		sum[6], sum[8] = sum[6]&0x0f|0x50, sum[8]&0x3f|0x80
		return value.Text(dashedUUID(sum))
	},
})

var hashbytesAlgorithms = map[string]string{"MD5": "md5", "SHA": "sha1", "SHA1": "sha1", "SHA2_256": "sha256", "SHA2_512": "sha512"}

var _ = define(&Function{
	Names:         Names{"HASHBYTES": tsql},
	Signature:     "(algorithm text, content any) bytes",
	ReadsKeywords: true,
	Bind:          func(c *Call) *plan.Expr { return c.apply(c.function, value.BinaryType, c.Args[0], c.storedBytes(1)) },
	Eval: func(c *Context, v []value.Value) value.Value {
		return c.digest(hashbytesAlgorithms[strings.ToUpper(v[0].Text)], v[1])
	},
})

var _ = define(&Function{
	Names:     Names{"CRC32": mysql | spark},
	Signature: "(content any) bigint",
	Bind:      func(c *Call) *plan.Expr { return c.apply(c.function, c.bitsType(), c.asBytes(c.Args[0])) },
	Eval: func(_ *Context, v []value.Value) value.Value {
		return value.Int(int64(crc32.ChecksumIEEE([]byte(v[0].Text))))
	},
})

var _ = define(&Function{
	Names:     Names{"CRC32": redshift},
	Signature: "(string text) text",
	Eval: func(_ *Context, v []value.Value) value.Value {
		return value.Text(fmt.Sprintf("%08x", crc32.Checksum([]byte(v[0].Text), crc32.MakeTable(crc32.Castagnoli))))
	},
})

var _ = define(&Function{
	Names:     Names{"MD5_NUMBER_LOWER64": snowflake, "MD5_NUMBER_UPPER64": snowflake},
	Signature: "(string text) numeric",
	Bind: func(c *Call) *plan.Expr {
		return c.apply(c.function, value.DecimalOf(38, 0), c.calling("MD5_BINARY", c.Args...))
	},
	Eval: func(c *Context, v []value.Value) value.Value {
		half := v[0].Text[:8]
		if c.Name == "MD5_NUMBER_LOWER64" {
			half = v[0].Text[8:]
		}
		return value.Decimal(apd.NewWithBigInt(new(apd.BigInt).SetBytes([]byte(half)), 0))
	},
})

// It is FNV-1a over a text's bytes, or over those of a number from the least significant on.
var _ = define(&Function{
	Names:     Names{"FNV_HASH": redshift},
	Signature: "(value any [, seed any]) bigint",
	Eval: func(c *Context, v []value.Value) value.Value {
		const basis, prime = 0xCBF29CE484222325, 0x100000001B3
		hash, content, t := uint64(basis), []byte(v[0].Text), c.Args[0].Type
		c.giveUpIf(t.Kind != types.Integer && (t.Kind != types.Text || t.Padded || strings.HasSuffix(v[0].Text, " ")))
		if t.Kind == types.Integer {
			content = binary.LittleEndian.AppendUint64(nil, uint64(v[0].Int))[:t.Bits/8]
		}
		if len(v) > 1 {
			c.giveUpIf(v[1].Kind != types.Integer)
			hash = uint64(v[1].Int)
		}
		for _, next := range content {
			hash = (hash ^ uint64(next)) * prime
		}
		return value.Int(int64(hash))
	},
})

var _ = define(&Function{Names: Names{"FUNC_SHA1": redshift}, Signature: "(string text) text", Bind: sameAs("SHA1")})

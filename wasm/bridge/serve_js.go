package bridge

import (
	"runtime"
	"runtime/debug"
	"syscall/js"
)

// memoryLimit makes the collector work harder well before a browser's limit for a module.
const memoryLimit = 1 << 30

// Serve offers the calls to JavaScript, for as long as the worker lives.
func (b *Bridge) Serve() {
	serve(func(_ js.Value, args []js.Value) any { return b.answer(args) })
}

// ServeLater is Serve for a tap that waits for JavaScript. Each call returns a promise.
func (b *Bridge) ServeLater() {
	serve(func(_ js.Value, args []js.Value) any {
		begin := js.FuncOf(func(_ js.Value, settlers []js.Value) any {
			go func() { settlers[0].Invoke(b.answer(args)) }()
			return nil
		})
		defer begin.Release()
		return js.Global().Get("Promise").New(begin)
	})
}

func (b *Bridge) answer(args []js.Value) string {
	return b.Call(args[0].String(), joined(args[1]), args[2].String())
}

// joined reads a text from a list of Uint8Arrays.
func joined(parts js.Value) string {
	size := 0
	for i := range parts.Length() {
		size += parts.Index(i).Length()
	}
	whole, filled := make([]byte, size), 0
	for i := range parts.Length() {
		filled += js.CopyBytesToGo(whole[filled:], parts.Index(i))
	}
	return string(whole)
}

func serve(call func(this js.Value, args []js.Value) any) {
	// With one thread, every collection is time that the user waits. The ballast keeps a small heap from being collected often.
	// Together they keep a usual heap within the memory that scripts/wasm/memory.js has a module start with.
	debug.SetGCPercent(200)
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)
	debug.SetMemoryLimit(memoryLimit)
	js.Global().Set("sqlrehearse", js.FuncOf(call))
	select {}
}

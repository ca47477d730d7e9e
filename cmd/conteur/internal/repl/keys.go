package repl

import (
	"bytes"
	"io"
	"strings"
)

// deleteMark comes just before the Delete key, which readline cannot tell from Ctrl-D.
const deleteMark = '\ue000'

// keys rewrites what a terminal sends into what readline understands.
type keys struct {
	terminal io.Reader
	codes    *strings.Replacer
	ready    []byte
}

func newKeys(terminal io.Reader) *keys {
	const home, end, wordLeft, wordRight = "\x01", "\x05", "\x1bb", "\x1bf"
	return &keys{terminal: terminal, codes: strings.NewReplacer(
		"\x00", "", // Ctrl-Space, which readline takes for the end of input
		"\x1b[3~", string(deleteMark)+"\x1b[3~",
		"\x1b[3;", string(deleteMark)+"\x1b[3;", // with Shift, Ctrl or Alt
		"\x1b[1~", home, "\x1b[7~", home, "\x1b[4~", end, "\x1b[8~", end,
		"\x1b[1;5D", wordLeft, "\x1b[1;3D", wordLeft, "\x1b[1;5C", wordRight, "\x1b[1;3C", wordRight,
	)}
}

func (k *keys) Read(p []byte) (int, error) {
	for len(k.ready) == 0 {
		n, err := k.terminal.Read(p)
		if n == 0 && err != nil {
			return 0, err
		}
		k.ready = []byte(k.codes.Replace(string(spacePastedTabs(p[:n]))))
	}
	n := copy(p, k.ready)
	k.ready = k.ready[n:]
	return n, nil
}

// spacePastedTabs keeps a pasted script from being completed. One line may also
// arrive all at once from someone typing ahead, so only several make a paste.
func spacePastedTabs(burst []byte) []byte {
	if bytes.ContainsAny(bytes.TrimRight(burst, "\r\n"), "\r\n") {
		return bytes.ReplaceAll(burst, []byte("\t"), []byte("  "))
	}
	return burst
}

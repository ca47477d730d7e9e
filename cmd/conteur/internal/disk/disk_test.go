//go:build unix

package disk

import (
	"os"
	"path/filepath"
	"testing"
)

const saved = "# conteur save 1\nlet x = 2\n"

func TestSave(t *testing.T) {
	for _, c := range []struct {
		name, old       string
		mode            os.FileMode
		refused, backup bool
	}{
		{"an earlier save", "# conteur save 1\nlet x = 1\n", 0o640, false, false},
		{"a hand-written script", "let x = 1 # mine\n", 0o600, false, true},
		{"a journal", "# conteur journal 1\n", 0o600, true, false},
		{"a read-only file", "# conteur save 1\n", 0o400, true, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			if os.WriteFile("a.roll", []byte(c.old), c.mode) != nil || os.Chmod("a.roll", c.mode) != nil {
				t.Fatal("cannot write a.roll")
			}
			var kept []byte
			files := Files{OnBackup: func(name string) { kept, _ = os.ReadFile(name) }}
			want, entries := saved, 1
			if c.refused {
				want = c.old
			} else if c.backup {
				entries++
			}
			if err := files.Save("a.roll", saved); (err != nil) != c.refused || (string(kept) == c.old) != c.backup {
				t.Errorf("error %v, copy %q", err, kept)
			}
			got, _ := os.ReadFile("a.roll")
			all, _ := filepath.Glob("*")
			if info, err := os.Stat("a.roll"); err != nil || string(got) != want || info.Mode() != c.mode || len(all) != entries {
				t.Errorf("got %q, files %v, error %v", got, all, err)
			}
		})
	}
}

func TestWriteFollowsALinkAndRefusesAFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	if os.WriteFile("target", nil, 0o600) != nil || os.Symlink("target", "link") != nil {
		t.Fatal("cannot make the link")
	}
	err := Write("link", []byte(saved))
	if got, _ := os.ReadFile("target"); string(got) != saved {
		t.Errorf("got %q, error %v", got, err)
	}
	if Write(".", nil) == nil {
		t.Error("a folder was replaced")
	}
}

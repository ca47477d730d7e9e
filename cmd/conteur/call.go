package main

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/term"

	"github.com/conteur/conteur/cmd/conteur/internal/play"
	"github.com/conteur/conteur/lang/render"
	"github.com/conteur/conteur/rules/msg"
)

// call is the command line. It is read here and not by a flag package, because
// source such as "1d20 -1" stands among the flags and its errors are translated.
type call struct {
	command string   // run, test, check, or "" for source and the prompt
	words   []string // source, or paths

	seed                   *int64
	language               msg.Language
	colour, journal        string
	uses, vars             []string
	json, quiet, keepGoing bool
	update, help, version  bool
}

// usageError is a wrong call.
type usageError struct{ text msg.Text }

func (e *usageError) Error() string { return e.text.EN }

func wrongCall(text msg.Text) error { return &usageError{text} }

func (c *call) switches() map[string]*bool {
	return map[string]*bool{"json": &c.json, "quiet": &c.quiet, "keep-going": &c.keepGoing, "update": &c.update, "help": &c.help, "version": &c.version}
}

func valueFlags() []string { return []string{"seed", "lang", "color", "use", "var", "journal"} }

// parseCall reads all the arguments even after a wrong one, so that --lang
// applies to the error.
func parseCall(args []string) (*call, error) {
	c := &call{language: localeLanguage(), colour: "auto"}
	var failure error
	literal := false // the first word came after --
	for ; len(args) > 0; args = args[1:] {
		arg := args[0]
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case arg == "--":
			literal = len(c.words) == 0
			c.words, args = append(c.words, args[1:]...), args[:1]
		case arg == "-h":
			c.help = true
		case !c.isFlag(arg, name):
			c.words = append(c.words, arg)
		case !strings.HasPrefix(arg, "--"):
			failure = cmp.Or(failure, c.unknownFlag(arg, name))
		case !slices.Contains(valueFlags(), name):
			failure = cmp.Or(failure, c.setSwitch(arg, name, hasValue))
		case !hasValue && len(args) == 1:
			failure = cmp.Or(failure, c.setValue(name, ""))
		default:
			if !hasValue {
				value, args = args[1], args[1:]
			}
			failure = cmp.Or(failure, c.setValue(name, value))
		}
	}
	if !literal {
		c.findCommand()
	}
	return c, cmp.Or(failure, c.validate())
}

// isFlag tells flags from source that starts with a minus: -1, -d6, -(x), --1.
func (c *call) isFlag(arg, name string) bool {
	if name == "" || name[0]|0x20 < 'a' || name[0]|0x20 > 'z' || arg[0] != '-' {
		return false
	}
	known := c.switches()[name] != nil || slices.Contains(valueFlags(), name)
	return arg[1] == '-' || known || len(name) == 1 && len(c.words) == 0
}

func (c *call) unknownFlag(arg, name string) error {
	known := valueFlags()
	for flag := range c.switches() {
		known = append(known, flag)
	}
	slices.Sort(known)
	distance := func(flag string) int { return levenshtein.ComputeDistance(name, flag) }
	if near := slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) }); distance(near) <= 2 && len(name) > 2 {
		return wrongCall(msg.New("unknown flag %s: did you mean --%s?", "option inconnue %s : vouliez-vous dire --%s ?", arg, near))
	}
	return wrongCall(msg.New("unknown flag %s", "option inconnue %s", arg))
}

func (c *call) setSwitch(arg, name string, hasValue bool) error {
	switch flag := c.switches()[name]; {
	case flag == nil:
		return c.unknownFlag(arg, name)
	case hasValue:
		return wrongCall(msg.New("--%s takes no value", "--%s ne prend pas de valeur", name))
	default:
		*flag = true
		return nil
	}
}

func (c *call) setValue(name, value string) error {
	wants := func(what msg.Text) error {
		return wrongCall(msg.New("--%s takes %s, not %q", "--%s attend %s, pas %q", name, what, value))
	}
	if value == "" {
		return wrongCall(msg.New("--%s needs a value", "--%s demande une valeur", name))
	}
	switch name {
	case "seed":
		seed, err := strconv.ParseInt(value, 10, 64)
		if c.seed = &seed; err != nil {
			return wants(msg.New("a whole number of 64 bits", "un entier de 64 bits"))
		}
	case "lang":
		if value != "en" && value != "fr" {
			return wants(msg.New("en or fr", "en ou fr"))
		}
		c.language = languageOf(value)
	case "color":
		if value != "auto" && value != "always" && value != "never" {
			return wants(msg.New("auto, always or never", "auto, always ou never"))
		}
		c.colour = value
	case "use":
		c.uses = append(c.uses, value)
	case "var":
		if c.vars = append(c.vars, value); !strings.Contains(value, "=") {
			return wants(msg.New("name=value", "nom=valeur"))
		}
	case "journal":
		c.journal = value
	}
	return nil
}

func (c *call) findCommand() {
	switch {
	case len(c.words) == 0:
	case c.words[0] == "run" || c.words[0] == "test" || c.words[0] == "check":
		c.command, c.words = c.words[0], c.words[1:]
	case isScript(c.words[0]) || c.words[0] == "-" && len(c.words) == 1:
		c.command = "run"
	}
}

// isScript tells a file from source: by its extension, or by the #! line through
// which the system hands over a script of any name.
func isScript(word string) bool {
	if strings.HasSuffix(strings.ToLower(word), ".roll") {
		_, err := os.Stat(word)
		return err == nil || !strings.ContainsAny(word, `;{("=`)
	}
	if !strings.Contains(word, "/") {
		return false
	}
	if info, err := os.Stat(word); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(word)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // it was only read
	var start [2]byte
	_, err = io.ReadFull(file, start[:])
	return err == nil && string(start[:]) == "#!"
}

func (c *call) validate() error {
	switch {
	case c.help || c.version:
		return nil
	case (c.command == "run" || c.command == "check") && len(c.words) == 0:
		return wrongCall(msg.New("%s needs a file, or - for standard input", "%s demande un fichier, ou - pour l'entrée standard", c.command))
	case c.update && c.command != "test":
		return wrongCall(msg.New("--update only goes with conteur test", "--update ne va qu'avec conteur test"))
	case c.journal != "" && (c.command == "test" || c.command == "check"):
		return wrongCall(msg.New("--journal does not go with conteur %s", "--journal ne va pas avec conteur %s", c.command))
	}
	return nil
}

func localeLanguage() msg.Language {
	return languageOf(cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")))
}

func languageOf(locale string) msg.Language {
	if code := locale[:strings.IndexAny(locale+"_", "_-.@")]; strings.EqualFold(code, "fr") {
		return msg.French
	}
	return msg.English
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// isCapable reports whether file is a terminal that understands escape codes.
func isCapable(file *os.File) bool { return os.Getenv("TERM") != "dumb" && isTerminal(file) }

func (c *call) output() *play.Output {
	coloured := func(file *os.File) bool {
		return c.colour == "always" || c.colour == "auto" && os.Getenv("NO_COLOR") == "" && isCapable(file)
	}
	out := play.NewOutput(os.Stdout, os.Stderr)
	out.Text = render.Text{Language: c.language, Colour: coloured(os.Stdout), Quiet: c.quiet}
	out.JSON, out.ErrorColour, out.Meter = c.json, coloured(os.Stderr), isCapable(os.Stderr)
	if isTerminal(os.Stdout) {
		out.Width = func() int {
			width, _, _ := term.GetSize(int(os.Stdout.Fd())) // 0, on failure, means the usual width
			return width
		}
	}
	return out
}

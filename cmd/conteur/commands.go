package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/conteur/conteur/cmd/conteur/internal/disk"
	"github.com/conteur/conteur/cmd/conteur/internal/golden"
	"github.com/conteur/conteur/cmd/conteur/internal/journal"
	"github.com/conteur/conteur/cmd/conteur/internal/play"
	"github.com/conteur/conteur/cmd/conteur/internal/repl"
	"github.com/conteur/conteur/lang"
	"github.com/conteur/conteur/rules/dice"
	"github.com/conteur/conteur/rules/msg"
)

// play runs source, files, standard input or the prompt.
func (c *call) play(out *play.Output) (err error) {
	setup, err := c.setup()
	if err != nil {
		return err
	}
	files := &disk.Files{OnBackup: func(name string) {
		out.Notice(msg.New("what the file held is kept in %s", "l'ancien contenu du fichier est gardé dans %s", name))
	}}
	options := lang.Options{Files: files}
	if c.seed != nil {
		options.Dice = dice.NewSeeded(*c.seed)
	}
	var prompt *repl.REPL
	if c.command == "" && len(c.words) == 0 && isTerminal(os.Stdin) {
		prompt = repl.New(out, isCapable(os.Stdout))
		options.Ask, options.Save = prompt.Ask, files.Save
	}
	table, err := play.NewTable(options, out)
	if err != nil {
		return err
	}
	if table.KeepGoing = c.keepGoing; c.journal != "" {
		if table.Journal, err = journal.Open(c.journal, prompt != nil); err != nil {
			return err
		}
		defer func() { err = cmp.Or(err, table.Journal.Close()) }()
	}
	if err := table.Prepare(setup); err != nil {
		return err
	}
	switch {
	case prompt != nil:
		return prompt.Run(table)
	case c.command == "run":
		err = c.eachScript(out, table.Run)
	case len(c.words) > 0:
		err = table.Run("<args>", strings.NewReader(strings.Join(c.words, " ")))
	default:
		err = table.Run("<stdin>", os.Stdin)
	}
	if errors.Is(err, lang.ErrQuit) {
		return table.Failure()
	}
	return err
}

// eachScript opens the files named on the command line, one after another.
func (c *call) eachScript(out *play.Output, use func(name string, script io.Reader) error) (failure error) {
	for _, name := range c.words {
		var err error
		if name == "-" {
			err = use("<stdin>", os.Stdin)
		} else if file, unopened := os.Open(name); unopened != nil {
			out.Report(lang.Unreadable(name, unopened))
			err = play.ErrReported
		} else {
			err = use(name, file)
			_ = file.Close() // it was only read
		}
		if err != nil && (!errors.Is(err, play.ErrReported) || errors.Is(err, lang.ErrQuit) || !c.keepGoing && c.command != "check") {
			return cmp.Or(failure, err)
		}
		failure = cmp.Or(failure, err)
	}
	return failure
}

func (c *call) check(out *play.Output) error {
	setup, err := c.setup()
	if err != nil {
		return err
	}
	table, err := play.NewTable(lang.Options{Files: new(disk.Files)}, play.NewOutput(io.Discard, io.Discard))
	if err == nil {
		err = table.Prepare(setup)
	}
	if err != nil {
		return err
	}
	return c.eachScript(out, func(name string, script io.Reader) (failure error) {
		for _, fault := range table.Session.Check(lang.NewReader(name, script, lang.Limits{})) {
			out.Report(fault)
			failure = play.ErrReported
		}
		return failure
	})
}

func (c *call) test(out *play.Output) error {
	setup, err := c.setup()
	if err != nil {
		return err
	}
	return golden.Runner{Setup: setup, Update: c.update, Out: out}.Run(c.words)
}

// Package cause words errors for people, in both languages.
package cause

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/conteur/conteur/lang/result"
	"github.com/conteur/conteur/rules/msg"
)

// Of words any error, without the operation and path that the system adds.
func Of(err error) msg.Text {
	if fault, ok := errors.AsType[*result.Error](err); ok {
		return fault.Message
	}
	if said, ok := errors.AsType[*msg.Error](err); ok {
		return said.Text
	}
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return msg.New("no such file or folder", "fichier ou dossier introuvable")
	case errors.Is(err, fs.ErrPermission):
		return msg.New("permission denied", "permission refusée")
	case errors.Is(err, syscall.EISDIR):
		return msg.New("it is a folder", "c'est un dossier")
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return msg.New("no space left on the disk", "plus de place sur le disque")
	case errors.Is(err, syscall.EROFS):
		return msg.New("the disk is read-only", "le disque est en lecture seule")
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	} else if onLink, ok := errors.AsType[*os.LinkError](err); ok {
		err = onLink.Err
	}
	return msg.Same(err.Error())
}

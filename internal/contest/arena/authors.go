package arena

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/playfield/playfield/internal/contest/store"
	"github.com/playfield/playfield/internal/rules/wire"
)

const maxName = 40 // characters, of an author or a bot

// Caller is the name of the author who asks for something, or [Host], or [Visitor].
type Caller string

// The callers who have no invitation.
const (
	Visitor Caller = ""
	Host    Caller = "host" // an account that [Arena.ReplaceKey] makes
)

// Owns reports that the caller may see a version's code and logs, and remove it.
func (c Caller) Owns(v *Version) bool { return v.Owner != "" && (c == Host || string(c) == v.Owner) }

// hashOf needs neither salt nor stretching, since a key or a code is 130 random bits.
func hashOf(secret string) string {
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.TrimSpace(secret))))
}

// readName gives a name as it is kept. It refuses whatever would not show, or would disturb the text around it.
func readName(text string) (string, error) {
	name := norm.NFC.String(strings.Join(strings.Fields(text), " "))
	unseen := func(r rune) bool {
		return !unicode.IsPrint(r) || unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r)
	}
	if n := utf8.RuneCountInString(name); n == 0 || n > maxName {
		return "", refuse(BadRequest, "name: found %d characters, want 1 to %d", n, maxName)
	}
	if !utf8.ValidString(name) || strings.ContainsFunc(name, unseen) {
		return "", refuse(BadRequest, "name: found %s, want only characters that can be seen", wire.Quote(name))
	}
	return name, nil
}

func fold(name string) string { return cases.Fold().String(norm.NFKC.String(name)) }

// Invite gives a code that is good for one account.
func (a *Arena) Invite(ctx context.Context) (code string, err error) {
	code = rand.Text()
	return code, a.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		return c.AddInvitation(ctx, hashOf(code))
	})
}

// Join makes an account. The code is used up only if that succeeds.
func (a *Arena) Join(ctx context.Context, name, code string) (author Caller, key string, err error) {
	key = rand.Text()
	err = a.store.Write(ctx, func(ctx context.Context, c store.Change) error {
		err := c.UseInvitation(ctx, hashOf(code))
		if errors.Is(err, store.ErrNotFound) {
			return refuse(BadInvitation, "that invitation is wrong or has been used; ask the host for another")
		}
		if err == nil {
			name, err = readName(name)
		}
		if err == nil {
			err = checkFree(ctx, c.Arena, name)
		}
		if err != nil {
			return err
		}
		return c.PutAuthor(ctx, store.Author{Name: name, Folded: fold(name)}, hashOf(key))
	})
	return Caller(name), key, err
}

func checkFree(ctx context.Context, s *store.Arena, name string) error {
	if strings.Contains(name, "/") { // which keeps labels distinct
		return refuse(BadRequest, "name: found %s, want one with no slash", wire.Quote(name))
	}
	switch _, err := s.Author(ctx, fold(name)); {
	case err == nil, fold(name) == string(Host):
		return refuse(NameTaken, "the name %s is taken; choose another", wire.Quote(name))
	case !errors.Is(err, store.ErrNotFound):
		return err
	}
	return nil
}

// Identify finds whose a key is. It gives [Visitor] if it is nobody's.
func (a *Arena) Identify(ctx context.Context, key string) (Caller, error) {
	author, err := a.store.AuthorWith(ctx, hashOf(key))
	if errors.Is(err, store.ErrNotFound) {
		return Visitor, nil
	}
	return Caller(author.Name), err
}

// findAuthor takes a name as the host may type it.
func findAuthor(ctx context.Context, s *store.Arena, typed string) (store.Author, error) {
	name, err := readName(typed)
	if err != nil {
		return store.Author{}, err
	}
	author, err := s.Author(ctx, fold(name))
	if errors.Is(err, store.ErrNotFound) {
		err = refuse(NotFound, "there is no author %s", wire.Quote(name))
	}
	return author, err
}

// ReplaceKey gives an author, or the host, a key in place of any that they had.
func (a *Arena) ReplaceKey(ctx context.Context, name string) (key string, err error) {
	key = rand.Text()
	return key, a.store.Write(ctx, func(ctx context.Context, c store.Change) (err error) {
		author := store.Author{Name: string(Host), Folded: string(Host)}
		if fold(name) != author.Folded {
			author, err = findAuthor(ctx, c.Arena, name)
		}
		if err != nil {
			return err
		}
		return c.PutAuthor(ctx, author, hashOf(key))
	})
}

// Authors lists the accounts.
func (a *Arena) Authors(ctx context.Context) ([]store.Author, error) { return a.store.Authors(ctx) }

package cli

import (
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"symexplainer/internal/server"
	"symexplainer/internal/store"
	"symexplainer/pkg/report/render"
)

func newKeysCommand() *cobra.Command {
	return newGroupCommand("keys", "Create, list and revoke the service's API keys",
		newKeysCreateCommand(), newKeysListCommand(), newKeysRevokeCommand())
}

// withStore gives a command the database's flags, and runs it on that database. Only one that may
// create makes a data folder, so that a mistyped path is not taken for an empty service.
func withStore(cmd *cobra.Command, mayCreate bool, run func(db *store.Store, arguments []string) error) *cobra.Command {
	var database server.Database
	addDatabaseFlags(cmd.Flags(), &database)
	cmd.RunE = func(cmd *cobra.Command, arguments []string) error {
		db, release, err := database.Open(cmd.Context(), mayCreate, newLogger(cmd.ErrOrStderr()))
		if err != nil {
			return err
		}
		defer release()
		return run(db, arguments)
	}
	return cmd
}

func newKeysCreateCommand() *cobra.Command {
	var organisation, name string
	role := store.Write
	cmd := &cobra.Command{Use: "create", Short: "Make a key and print it, which happens only once", Args: cobra.NoArgs}
	cmd.Flags().StringVar(&organisation, "org", store.DefaultOrganisation, "the organisation's `NAME`; a new name makes a new organisation")
	cmd.Flags().StringVar(&name, "name", "", "`WHO` holds the key; triage histories show it")
	addChoice(cmd, &role, "role", store.Roles(), "the key's `ROLE`")
	return withStore(cmd, true, func(db *store.Store, _ []string) error {
		if strings.TrimSpace(organisation) == "" {
			return errors.New("--org needs a name")
		}
		org, err := db.EnsureOrganisation(cmd.Context(), organisation)
		if err != nil {
			return err
		}
		key, err := db.CreateKey(cmd.Context(), org.ID, name, role)
		if err != nil {
			return err
		}
		fmt.Fprintf(cmd.ErrOrStderr(), "made the %s key %s for %s\n", role, key.ID, render.Printable(org.Name))
		_, err = fmt.Fprintln(cmd.OutOrStdout(), key.Secret)
		return err
	})
}

func newKeysListCommand() *cobra.Command {
	var organisation string
	cmd := &cobra.Command{Use: "list", Short: "List the keys, without their secrets", Args: cobra.NoArgs}
	cmd.Flags().StringVar(&organisation, "org", "", "list only those of the organisation `NAME`")
	return withStore(cmd, false, func(db *store.Store, _ []string) error {
		keys, err := db.Keys(cmd.Context(), organisation)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ID\tORGANISATION\tROLE\tCREATED\tREVOKED\tNAME")
		for _, key := range keys {
			revoked := "-"
			if key.RevokedAt != nil {
				revoked = key.RevokedAt.Format(time.DateOnly)
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%q\n",
				key.ID, render.Printable(key.Organisation), key.Role, key.CreatedAt.Format(time.DateOnly), revoked, key.Name)
		}
		return table.Flush()
	})
}

func newKeysRevokeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "revoke ID", Short: "Revoke a key, at once and for good", Args: cobra.ExactArgs(1)}
	return withStore(cmd, false, func(db *store.Store, arguments []string) error {
		id, _ := uuid.Parse(arguments[0])
		err := db.RevokeKey(cmd.Context(), "", id)
		if errors.Is(err, store.ErrNotFound) {
			return errors.New("no key has that id; `symexplainer keys list` shows the ids")
		}
		return err
	})
}

//go:build e2e

package editors_test

import (
	"os"
	"path/filepath"
	"testing"

	"tooldef/internal/testing/must"
)

func TestNeovim(t *testing.T) {
	const enable = "vim.lsp.enable('tooldef')\n"
	const jsonServer = "vim.lsp.config('jsonls', { cmd = { 'vscode-json-language-server', '--stdio' }, filetypes = { 'json' } })\n" +
		"vim.lsp.enable('jsonls')\n"
	const fixOnSave = "vim.lsp.config('tooldef', { init_options = { fixOnSave = 'willSaveWaitUntil' } })\n"

	drive := func(t *testing.T, installAt, init, script string) {
		u := newUser(t)
		u.installServers()
		if script == "generated.lua" {
			u.addGeneratedTools()
		}
		must.Succeed(t, os.CopyFS(filepath.Join(u.home, installAt), os.DirFS("neovim")))
		config := filepath.Join(u.home, ".config/nvim/init.lua")
		u.write(config, init)
		u.env = append(u.env, "LUA_PATH="+absolute(t, "testdata/neovim/?.lua"))
		t.Log("\n" + u.run("nvim", "--headless", "-u", config, "-l", absolute(t, "testdata/neovim/"+script)))
	}
	t.Run("copied by hand", func(t *testing.T) {
		drive(t, ".config/nvim", jsonServer+enable, "editing.lua")
	})
	t.Run("as a plugin, fixing on save", func(t *testing.T) {
		drive(t, ".local/share/nvim/site/pack/plugins/start/tooldef", jsonServer+fixOnSave+enable, "saving.lua")
	})
	t.Run("removing the forbidden keywords on save", func(t *testing.T) {
		const extend = "vim.lsp.config('tooldef', { settings = { tooldef = { extendSafeFixes = { 'portable' } } } })\n"
		drive(t, ".config/nvim", jsonServer+fixOnSave+extend+enable, "generated.lua")
	})
	t.Run("in source files", func(t *testing.T) {
		drive(t, ".config/nvim", fixOnSave+enable, "sources.lua")
	})
}

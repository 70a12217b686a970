-- The tooldef language server for Neovim. Turn it on with vim.lsp.enable('tooldef').

---Tells whether the server may have something to say about a file. The server has the last word.
---@param path string
---@return boolean
local function is_wanted(path)
  local include = vim.tbl_get(vim.lsp.config.tooldef, 'settings', 'tooldef', 'include') or {}
  return vim.endswith(path, '.tools.json') or #include > 0 or vim.fs.root(path, 'tooldef.json') ~= nil
end

-- A new config may include files that are open already. Enabling again looks at every buffer.
vim.api.nvim_create_autocmd('BufWritePost', {
  group = vim.api.nvim_create_augroup('tooldef', {}),
  pattern = 'tooldef.json',
  callback = function()
    if vim.lsp.is_enabled('tooldef') then
      vim.lsp.enable('tooldef')
    end
  end,
})

---@type vim.lsp.Config
return {
  cmd = { 'tooldef', 'server' },
  filetypes = { 'json', 'jsonc' },
  ---@param bufnr integer
  ---@param on_dir fun(root_dir?: string)
  root_dir = function(bufnr, on_dir)
    local path = vim.api.nvim_buf_get_name(bufnr)
    if path ~= '' and is_wanted(path) then
      on_dir(vim.fs.root(path, { '.git', 'tooldef.json' }))
    end
  end,
}

-- The tooldef language server for Neovim. Turn it on with vim.lsp.enable('tooldef').

local json_filetypes = { 'json', 'jsonc', 'jsonl' }
local source_filetypes = { 'python', 'javascript', 'javascriptreact', 'typescript', 'typescriptreact' }

-- What tooldef leaves to a source file's own language server.
local json_only_methods = {
  'textDocument/completion',
  'textDocument/definition',
  'textDocument/documentSymbol',
  'textDocument/formatting',
  'textDocument/hover',
  'textDocument/inlayHint',
  'textDocument/prepareRename',
  'textDocument/references',
  'textDocument/rename',
  'textDocument/willSaveWaitUntil',
}

---@param bufnr integer
---@return boolean
local function is_source(bufnr)
  return vim.list_contains(source_filetypes, vim.bo[bufnr].filetype)
end

---@param path string
---@return boolean
local function may_be_claimed(path)
  local include = vim.tbl_get(vim.lsp.config.tooldef, 'settings', 'tooldef', 'include') or {}
  return vim.endswith(path, '.tools.json') or #include > 0 or vim.fs.root(path, 'tooldef.json') ~= nil
end

---Looks for the keys under which a tool holds its schema.
---@param bufnr integer
---@return boolean
local function may_hold_tool(bufnr)
  local text = table.concat(vim.api.nvim_buf_get_lines(bufnr, 0, -1, true), '\n')
  return vim.iter({ 'input_schema', 'inputSchema', 'parameters', 'parametersJsonSchema', 'parameters_json_schema' })
    :any(function(key)
      return text:find(key, 1, true) ~= nil and text:find(key .. [=[["']?%s*[:=,}]]=]) ~= nil
    end)
end

---Tells whether the server may have something to say about a buffer. The server has the last word.
---@param bufnr integer
---@return boolean
local function is_wanted(bufnr)
  local path = vim.api.nvim_buf_get_name(bufnr)
  if path == '' then
    return false
  end
  local is_claimable = not is_source(bufnr) and may_be_claimed(path)
  return is_claimable or may_hold_tool(bufnr)
end

local filetypes = vim.iter({ json_filetypes, source_filetypes }):flatten():totable()

-- A file may gain its first tool, and a new config may include open files. Enabling again looks at every buffer.
vim.api.nvim_create_autocmd('BufWritePost', {
  group = vim.api.nvim_create_augroup('tooldef', {}),
  callback = function(event)
    local is_attached = #vim.lsp.get_clients({ bufnr = event.buf, name = 'tooldef' }) > 0
    local is_new = not is_attached and vim.list_contains(filetypes, vim.bo[event.buf].filetype) and is_wanted(event.buf)
    local may_attach_more = is_new or vim.fs.basename(event.file) == 'tooldef.json'
    if vim.lsp.is_enabled('tooldef') and may_attach_more then
      vim.lsp.enable('tooldef')
    end
  end,
})

---@type vim.lsp.Config
return {
  cmd = { 'tooldef', 'server' },
  filetypes = filetypes,
  ---@param bufnr integer
  ---@param on_dir fun(root_dir?: string)
  root_dir = function(bufnr, on_dir)
    if is_wanted(bufnr) then
      on_dir(vim.fs.root(bufnr, { '.git', 'tooldef.json' }))
    end
  end,
  -- A server's capabilities hold for all its buffers, so in source files Neovim would hand it K, tags and renames.
  ---@param client vim.lsp.Client
  on_init = function(client)
    local supports_method = client.supports_method
    client.supports_method = function(self, method, bufnr)
      local is_withheld = vim.list_contains(json_only_methods, method) and is_source(tonumber(bufnr) or 0)
      return not is_withheld and supports_method(self, method, bufnr)
    end
  end,
}

-- What a person does in Neovim. A step that fails raises an error, which ends `nvim -l` with exit code 1.
local M = {}

---@param name string
---@param body fun()
function M.step(name, body)
  body()
  io.stdout:write('ok ', name, '\n')
end

---@param what string
---@param condition fun(): boolean
function M.wait_for(what, condition)
  if not vim.wait(90000, condition, 20) then
    local findings = vim.tbl_map(function(d)
      return vim.fs.basename(vim.api.nvim_buf_get_name(d.bufnr)) .. ': ' .. d.message
    end, vim.diagnostic.get())
    error(('timed out waiting for %s\n%s\n%s'):format(what, M.text(), table.concat(findings, '\n')), 2)
  end
end

---@param got any
---@param want any
function M.equal(got, want)
  if not vim.deep_equal(got, want) then
    error(('got %s, want %s'):format(vim.inspect(got), vim.inspect(want)), 2)
  end
end

---@return string text of the current buffer
function M.text()
  return table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n') .. '\n'
end

---@param part string
---@return boolean
function M.has(part)
  return M.text():find(part, 1, true) ~= nil
end

---@param name string
---@return string
function M.disk(name)
  return vim.fn.readblob(name)
end

---Opens a file and waits for both servers to attach.
---@param name string
function M.open(name)
  vim.cmd.edit(name)
  M.wait_for('both servers in ' .. name, function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 2
  end)
end

---@param name string file
---@param wanted fun(d: vim.Diagnostic): boolean
---@return vim.Diagnostic[]
function M.findings(name, wanted)
  return vim.tbl_filter(function(d)
    return vim.fs.basename(vim.api.nvim_buf_get_name(d.bufnr)) == name and wanted(d)
  end, vim.diagnostic.get())
end

---@param name string file
---@param rule string
---@return vim.Diagnostic?
function M.finding(name, rule)
  return M.findings(name, function(d)
    return d.code == rule
  end)[1]
end

---Waits for a rule's finding in a file.
---@param name string
---@param rule string
---@return vim.Diagnostic
function M.expect(name, rule)
  M.wait_for(rule .. ' in ' .. name, function()
    return M.finding(name, rule) ~= nil
  end)
  return assert(M.finding(name, rule))
end

---@param name string
---@param rule string
function M.expect_gone(name, rule)
  M.wait_for(rule .. ' to leave ' .. name, function()
    return M.finding(name, rule) == nil
  end)
end

---Opens the code action menu on a rule's finding, picks an entry, and waits for the finding to go.
---@param rule string
---@param title string the start of the entry
function M.quick_fix(rule, title)
  local name = vim.fn.expand('%:t')
  local found = M.expect(name, rule)
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.ui.select = function(items, _, choose)
    choose(assert(
      vim.iter(items):find(function(item)
        return vim.startswith(item.action.title, title)
      end),
      'the menu lacks ' .. title
    ))
  end
  vim.lsp.buf.code_action()
  M.expect_gone(name, rule)
end

---Sends tooldef a request about the cursor's place, and returns the result.
---@param method string
---@param params? table
---@return any
function M.ask(method, params)
  local client = vim.lsp.get_clients({ bufnr = 0, name = 'tooldef' })[1]
  params = vim.tbl_extend('force', vim.lsp.util.make_position_params(0, client.offset_encoding), params or {})
  local response = assert(client:request_sync(method, params, 90000, vim.api.nvim_get_current_buf()))
  M.equal(response.err, nil)
  return response.result
end

return M

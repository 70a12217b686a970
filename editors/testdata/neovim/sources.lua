-- Runs with the line that turns on fix-on-save, and with no other server for these languages.
local nvim = require('driver')

for name, faulty in pairs({ ['agent.py'] = "'int'", ['server.ts'] = '"int"' }) do
  local before = nvim.disk(name)

  nvim.step(name .. ' gets a squiggle, and nothing on save', function()
    vim.cmd.edit(name)
    local d = nvim.expect(name, 'unknown-type')
    nvim.equal(vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {}), { faulty })
    vim.cmd('silent write')
    nvim.equal(nvim.disk(name), before)
  end)

  nvim.step(name .. ' keeps its own keys and completion', function()
    nvim.equal(vim.lsp.get_clients({ bufnr = 0, method = 'textDocument/rename' }), {})
    nvim.equal(vim.fn.maparg('K', 'n'), '')
    assert(not (vim.bo.omnifunc .. vim.bo.tagfunc):find('lsp'), vim.bo.omnifunc)
  end)

  nvim.step(name .. ' gets a quick-fix', function()
    nvim.quick_fix('unknown-type', 'Change the type to integer')
    nvim.equal(nvim.text(), (before:gsub(faulty, (faulty:gsub('int', 'integer')))))
  end)
end

nvim.step('a file is left alone until it is saved with a tool', function()
  vim.cmd.edit('other.py')
  local is_idle = false
  vim.schedule(function() -- behind the attaching, if there is any
    is_idle = true
  end)
  nvim.wait_for('the scheduled work', function()
    return is_idle
  end)
  nvim.equal(vim.lsp.get_clients({ bufnr = 0 }), {})
  vim.api.nvim_buf_set_lines(0, -1, -1, true, vim.fn.readfile('agent.py'))
  vim.cmd('silent write')
  nvim.expect('other.py', 'unknown-type')
end)

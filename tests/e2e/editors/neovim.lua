-- Works on a plugin as a person would, and writes what Neovim showed at each step to $SEEN as JSON.
local seen = {}
local main

local function wait(what, ready)
  local deadline = vim.uv.now() + 60000
  while not ready() do
    assert(vim.uv.now() < deadline, "timed out waiting for " .. what)
    vim.defer_fn(main, 20)
    coroutine.yield()
  end
end

local function press(keys)
  vim.g.pressed = false
  vim.api.nvim_input(keys .. "<Cmd>let g:pressed = v:true<CR>")
  wait(keys, function() return vim.g.pressed end)
end

local function findings(name)
  return vim.tbl_map(function(diagnostic)
    return ("%d:%d %s"):format(diagnostic.lnum + 1, diagnostic.col + 1, diagnostic.code)
  end, vim.diagnostic.get(vim.fn.bufadd(name)))
end

local function wait_for_findings(name, count)
  wait(count .. " findings in " .. name, function() return #findings(name) == count end)
  return findings(name)
end

local function open(name)
  vim.cmd.edit(name)
  wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
end

local function act(title)
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find(title) ~= nil end })
end

local function steps()
  vim.lsp.config("muster", {
    cmd = vim.json.decode(vim.env.SERVER),
    filetypes = { "markdown", "json", "yaml" },
    root_markers = { ".claude-plugin" },
    settings = { muster = { target = "2.1.240" } },
  })
  vim.lsp.enable("muster")
  vim.o.completeopt = "menuone,noinsert"

  local manifest, agent, command = ".claude-plugin/plugin.json", "agents/reviewer.md", "commands/go.md"
  open(manifest)
  seen.opened = wait_for_findings(manifest, 1)
  act("^Fix")
  wait_for_findings(manifest, 0)

  open(agent)
  press("3Gomodle: opus<Esc>")
  seen.typed = wait_for_findings(agent, 1)
  act("^Switch off")
  wait_for_findings(agent, 0)

  press("/^modle<CR>otools: Read, WebFe<C-x><C-o>")
  wait("the menu", function() return vim.fn.pumvisible() == 1 end)
  press("<C-y><Esc>")

  press("/^name: rev/e<CR>ix<Esc>")
  seen.elsewhere = wait_for_findings(command, 1)
  press("x")
  wait_for_findings(command, 0)

  open(command)
  press("/kit:reviewer<CR>")
  vim.lsp.buf.definition()
  wait("the definition", function() return vim.fn.expand("%:t") == "reviewer.md" end)

  vim.lsp.buf.rename("critic")
  wait("the rename", function() return vim.fn.search("^name: critic", "n") > 0 end)
  vim.cmd("silent wall")
  press("/^tools<CR>A, Raed<Esc>")
  wait("the last finding", function() return #findings(agent) == 1 end)
  seen.last = vim.tbl_map(function(diagnostic) return diagnostic.code end, vim.diagnostic.get())
end

main = coroutine.wrap(function()
  local ok, failure = pcall(steps)
  if not ok then
    seen.failure = { failure, vim.fn.getline(1, "$"), vim.fn.execute("messages") }
  end
  vim.fn.writefile({ vim.json.encode(seen) }, vim.env.SEEN)
  vim.cmd("qall!")
end)
vim.schedule(main)

-- Opens a level, completes a field, formats, saves and jumps to a mold, as a person would.
local function codes()
    return table.concat(vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0)), " ")
end

local steps = coroutine.create(function()
    -- The popup menu needs Neovim's own loop to run between the keys.
    local function wait_for(what, holds)
        for _ = 1, 3000 do
            if holds() then return end
            coroutine.yield()
        end
        error("it never came to: " .. what)
    end

    vim.cmd("edit levels/tower.level")
    vim.bo.expandtab = true
    vim.bo.shiftwidth = 4
    vim.bo.tabstop = 4
    vim.api.nvim_input("/value: 10<CR>oact")
    wait_for("an error while typing", function() return codes() ~= "" end)
    vim.api.nvim_input("<C-x><C-o>")
    wait_for("a completion", function() return vim.api.nvim_get_current_line():find("active: ") end)
    vim.api.nvim_input("false   <Esc>")
    wait_for("a sound level", function() return codes() == "" and vim.fn.mode() == "n" end)

    vim.lsp.buf.format()
    vim.cmd("write")

    vim.fn.search("fire_bat.mold")
    vim.lsp.buf.definition()
    wait_for("the mold", function() return vim.fn.expand("%:t") == "fire_bat.mold" end)
    vim.cmd("qall!")
end)

local function go_on()
    local is_fine, problem = coroutine.resume(steps)
    if not is_fine then
        io.stderr:write(problem, "\n", vim.api.nvim_get_current_line(), "\n")
        vim.cmd("cquit")
    end
    vim.defer_fn(go_on, 20)
end
vim.defer_fn(go_on, 0)

-- The library's enumerations. Each table maps a name to its number, and a number to its name.

local enums = {}
for enum, numbers in pairs(require(((...):gsub("enums$", "generated"))).enums) do
    enums[enum] = {}
    for name, number in pairs(numbers) do
        enums[enum][name], enums[enum][number] = number, name
    end
end
return enums

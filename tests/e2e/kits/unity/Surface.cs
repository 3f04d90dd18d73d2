using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Muster;

/// <summary>Prints the binding's view of the C interface, as the runtime lays it out.</summary>
internal static class Surface
{
    private const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static;

    public static void Print()
    {
        Assembly binding = typeof(Client).Assembly;
        Type native = binding.GetType("Muster.Native");
        foreach (Type type in binding.GetTypes().Where(t => t.IsEnum || t == typeof(Limits)))
            foreach (FieldInfo member in type.GetFields().Where(f => f.IsLiteral))
                Console.WriteLine($"{type.Name}.{member.Name} = {member.GetRawConstantValue()}");

        Type[] shared = { typeof(Unit), typeof(QueuedOrder) };
        foreach (Type type in native.GetNestedTypes(Hidden).Concat(shared))
        {
            Console.WriteLine($"{type.Name} takes {Marshal.SizeOf(type)}");
            foreach (FieldInfo field in type.GetFields())
                Console.WriteLine($"{type.Name}.{field.Name} is {Spell(field.FieldType)} at " +
                    Marshal.OffsetOf(type, field.Name));
        }

        foreach (MethodInfo call in native.GetMethods(Hidden))
        {
            var taken = call.GetParameters().Select(parameter => Spell(parameter.ParameterType));
            Console.WriteLine($"{Spell(call.ReturnType)} {call.Name}({string.Join(", ", taken)})");
        }
    }

    private static string Spell(Type type)
    {
        if (type.Name == "ClientHandle" || type == typeof(IntPtr))
            return "Client*";
        return (type.IsEnum ? Enum.GetUnderlyingType(type) : type).Name;
    }
}

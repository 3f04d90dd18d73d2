using System;
using System.Text;

namespace Muster
{
    /// <summary>A string that is decoded again only when the library's bytes change.</summary>
    internal sealed unsafe class Text
    {
        private byte[] bytes = Array.Empty<byte>();

        public string Value { get; private set; } = "";

        public static string Decode(byte* text) => Encoding.UTF8.GetString(text, Length(text));

        /// <summary>UTF-8 with a NUL at its end, or null for null.</summary>
        public static byte[] Encode(string text) =>
            text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static byte[] Copy(byte* data, int length)
        {
            var copy = length == 0 ? Array.Empty<byte>() : new byte[length];
            for (int i = 0; i < length; i++)
                copy[i] = data[i];
            return copy;
        }

        public void Read(byte* text)
        {
            int same = 0;
            while (same < bytes.Length && text[same] == bytes[same])
                same++;
            if (same == bytes.Length && text[same] == 0)
                return;
            bytes = Copy(text, Length(text));
            Value = Encoding.UTF8.GetString(bytes);
        }

        private static int Length(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return length;
        }
    }
}

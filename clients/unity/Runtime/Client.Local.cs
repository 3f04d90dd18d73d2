using System.Collections.Generic;

namespace Muster
{
    // A match inside this game: Options.Address is "local:" and a demo, a scenario or a save.
    public sealed unsafe partial class Client
    {
        /// <summary>The same from memory. It needs each file that the scenario names.</summary>
        public static Client Connect(Options options, IReadOnlyDictionary<string, byte[]> files)
        {
            Client client = Connect(options);
            foreach (KeyValuePair<string, byte[]> file in files)
                using (client.pins)
                fixed (byte* data = file.Value)
                    Native.muster_local_add_file(client.handle, client.pins.Add(file.Key), data,
                        (uint)file.Value.Length);
            return client;
        }

        /// <summary>False for a client that is online or closed.</summary>
        public bool ReadLocal(Local into)
        {
            var raw = Native.Local.Empty;
            if (Native.muster_local(handle, &raw) == 0)
                return false;
            into.Read(raw);
            return true;
        }

        public void PauseMatch(bool paused) => Native.muster_local_pause(handle, paused ? 1 : 0);

        /// <summary>1 is real time.</summary>
        public void SetMatchSpeed(double speed) => Native.muster_local_set_speed(handle, speed);

        /// <summary>Pauses, and runs so many ticks at once. False if it is closed.</summary>
        public bool StepMatch(uint ticks = 1)
        {
            bool open = Native.muster_local_step(handle, ticks) != 0;
            Refresh();
            return open;
        }

        /// <summary>The bytes of a save file, or null for a client that is online.</summary>
        public byte[] SaveMatch()
        {
            var raw = Native.Save.Empty;
            bool saved = Native.muster_local_save(handle, &raw) != 0;
            return saved ? Lists.Copy(raw.Data, raw.DataSize) : null;
        }
    }
}
